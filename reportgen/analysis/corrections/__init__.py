"""What a person has corrected, and what to ask them next. Each module is a way in."""
