"""Connect Four: the smallest example of a game, and the benchmark."""
