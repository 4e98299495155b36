"""English wordings that say nothing, or that say the same."""
