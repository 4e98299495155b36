"""Running a pretrained encoder with one of our adapters. The way in is `network.Network`."""
