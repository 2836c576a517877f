"""The installed games, and their words."""

from kibitz.library.games import calculators, find_calculator, find_game, game_ids, open_game

__all__ = ["calculators", "find_calculator", "find_game", "game_ids", "open_game"]
