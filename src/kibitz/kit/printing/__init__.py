"""Print and play: a game's components, laid out on paper. Needs the extra ``print``."""

from kibitz.kit.printing.book import Printed, print_game

__all__ = ["Printed", "print_game"]
