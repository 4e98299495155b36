"""Documents to answers, question by question. The way in is `letter_tables.read_letters`."""
