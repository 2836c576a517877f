"""What a game puts on paper."""


class Printer:
    """A game's components."""
