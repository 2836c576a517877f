"""A game described for a menu."""

from typing import Any

from kibitz.library.games import AnyGame
from kibitz.library.messages import DEFAULT_LANGUAGE, Messages


def describe_game(game: AnyGame, language: str = DEFAULT_LANGUAGE) -> dict[str, Any]:
    """What ``kibitz games --json`` and ``GET /api/games`` say of a game."""
    messages = Messages(game, language)
    schemas = game.options_type.model_json_schema()["properties"]
    defaults = game.settings
    offered = {name: _values(schema) for name, schema in schemas.items()} | game.option_values()
    art = game.folder() / "web" / "art"
    return {
        "id": game.id,
        "name": messages.text("game.name", fallback=game.id.replace("_", " ").title()),
        **{key: _if_any(messages, f"game.{key}") for key in ("summary", "length", "credit")},
        "min_seats": game.min_seats,
        "max_seats": game.max_seats,
        "refereed": game.refereed,
        "cooperative": game.cooperative,
        "factions": bool(game.faction_picks()),
        "late_join": game.late_join,
        "turn_seconds": game.turn_seconds(),
        "bundled": type(game).__module__.startswith("kibitz."),
        "cover": (art / "cover.svg").is_file(),
        "options": {
            name: {"default": defaults[name], "values": values, "pictured": (art / name).is_dir()}
            for name, values in offered.items()
        },
        "hosting_options": game.hosting_options(),
        "samples": [
            {
                "name": each.name,
                "title": messages.text(f"sample.{each.name}"),
                "about": _if_any(messages, f"sample.{each.name}.about"),
                "options": dict(each.options),
                "seats": list(each.seats),
            }
            for each in game.samples()
        ],
        "own_calculators": (game.folder() / "web" / "calculators.js").is_file(),
        "calculators": {
            each.name: {
                "title": messages.text(f"calc.{each.name}"),
                "input": each.input_type.model_json_schema(),
                "example": each.example,
            }
            for each in game.calculators()
        },
    }


def _if_any(messages: Messages, key: str) -> str:
    return messages.text(key) if key in messages.texts else ""


def _values(schema: dict[str, Any]) -> list[Any]:
    return [False, True] if schema.get("type") == "boolean" else list(schema.get("enum", []))
