"""Match files: writing one, checking its dice and its play, and seating it at a table."""
