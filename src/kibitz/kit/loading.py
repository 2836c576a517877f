"""Whether games load and set up a match. Run as a module, it imports them afresh and says so."""

import sys

from kibitz.engine import SPECTATOR, Log, SeededChance
from kibitz.kit.places import in_a_line, places
from kibitz.library.games import open_game, source_of
from kibitz.library.messages import Messages


def cannot_load(game_id: str, error: Exception) -> str:
    """What is wrong with a game that raised this before any move."""
    lines = [*in_a_line(error).splitlines(), *places(error, source_of(game_id))]
    return "\n  ".join([f"{game_id} cannot be loaded:", *lines])


def main(game_ids: list[str]) -> None:
    """Exit with the first game's problem, if any has one."""
    for game_id in game_ids:
        try:
            game = open_game(game_id)
            Messages(game)
            roster = game.roster(game.least_players() + game.refereed)
            game.start(roster, SeededChance(0), Log()).view(SPECTATOR)
        except Exception as error:  # noqa: BLE001 - a designer's code may raise anything
            sys.exit(cannot_load(game_id, error))


if __name__ == "__main__":
    main(sys.argv[1:])
