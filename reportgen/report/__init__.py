"""PublicResults to what a report says, for no medium in particular. Start at `documents`."""
