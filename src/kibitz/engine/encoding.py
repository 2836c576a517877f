"""How a learning agent sees a game."""


class Encoding:
    """A view as numbers."""
