"""Where responses lie beside one another. The way in is `placed_responses.PlacedResponses`."""
