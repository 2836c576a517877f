"""What a page needs to know once of a game under its options and pack, as JSON.

A large pack makes this long, so it is fit to be worked out in another process.
"""

from collections.abc import Mapping

from kibitz import jsons
from kibitz.cards.screen import face_index
from kibitz.engine.packs import PackFiles
from kibitz.engine.secrecy.marks import has_marks
from kibitz.kit.pack_changes import visible_changes
from kibitz.library.games import open_game
from kibitz.library.messages import Messages

MOST_CHANGES = 200


def catalogue(
    game_id: str, options: Mapping[str, object], files: PackFiles | None, language: str
) -> bytes:
    """The words, with this pack's names and numbers in them."""
    return jsons.dumps(Messages(open_game(game_id, options, files), language).for_browser())


def reference(
    game_id: str, options: Mapping[str, object], files: PackFiles | None, language: str
) -> bytes:
    """The words, what the game's table needs, and how the pack differs from the game's own."""
    game = open_game(game_id, options, files)
    presenter = game.presenter()
    changes = [] if files is None else visible_changes(open_game(game_id), game)
    return jsons.dumps(
        {
            "game": game.id,
            **Messages(game, language).for_browser(),
            "own_table": game.has_own_table(),
            "late_join": game.late_join,
            "commands": game.commands() is not None,
            "faces": face_index(game, language),
            "reference": presenter.reference(),
            "options": presenter.options_in_force(game.settings),
            "pack": {
                "changes": changes[:MOST_CHANGES],
                "change_count": len(changes),
                "has_secrets": has_marks(game.pack_type),
            },
        }
    )
