"""Ways of dividing people, of which the groups are the first. The way in is `traits.divide`."""
