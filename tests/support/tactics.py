"""Tactics positions drawn as text.

A diagram's last line is row 1, and its first column is a. A letter is a piece from the legend:
capitals for seat 0, small letters for seat 1. `#` is an obstacle.
"""

import csv
import io
from fractions import Fraction

import pytest

from kibitz.engine import IllegalAction, Log, ScriptedChance, SeededChance, next_question, play
from kibitz.engine.questions import read_action
from kibitz.games.tactics.game import Tactics
from kibitz.library import open_game
from support.golden import frozen_game

LEGEND = {
    "f": "freshman",
    "e": "engineer",
    "p": "professor",
    "r": "propulsion_specialist",
    "l": "cerrado_elephant",
    "s": "satellite_designer",
    "d": "structural_designer",
    "b": "baja_driver",
    "w": "great_welder",
    "v": "vhdl_programmer",
    "h": "biomedic",
    "a": "arduino_enthusiast",
    "g": "biogamense",
    "i": "itaipu_intern",
    "m": "matriz_employee",
    "c": "cpd_intern",
    "j": "java_witness",
    "t": "tep_marathoner",
}
FROZEN = frozen_game("tactics", {}).pack_files
PASS = {"type": "pass"}


def edited(files, name, /, ids=None, **cells):
    """A pack with some cells of a table changed, in the rows of these ids or in all."""
    rows = list(csv.DictReader(io.StringIO(files[name])))
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0].keys(), lineterminator="\n")
    writer.writeheader()
    writer.writerows(row | cells if ids is None or row["id"] in ids else row for row in rows)
    return {**files, name: text.getvalue()}


STILL = edited(FROZEN, "maps.csv", appear=0, vanish=0)
"""The frozen pack, with obstacles that stay as they are, so that a turn rolls only its attack."""
FROM_FOUR = {**STILL, "pack.toml": "standoff_turns = 4\n" + STILL["pack.toml"]}


def position(diagram, life=None, pack=STILL, fields=None, **options):
    """A battle with seat 0 to move. `life` is by square. `pack=None` means the real one."""
    game = Tactics(options, pack) if pack else open_game("tactics", options)
    stored = game.start(game.roster(2), SeededChance(0), Log()).dump()
    full = {row.id: row.life for row in game.pack.pieces}
    for army, course in zip(stored["armies"], ("energy", "software"), strict=True):
        army["course"] = course
    for row, line in enumerate(reversed(diagram.strip().splitlines()), 1):
        for column, letter in zip("abcdefghij", line.split(), strict=False):
            square, seat = f"{column}{row}", int(letter.islower())
            pieces = stored["armies"][seat]["pieces"]
            if letter == "#":
                stored["obstacles"][square] = game.numbers.map.obstacles[0].id
            elif kind := LEGEND.get(letter.lower()):
                numbers = {
                    "id": 10 * seat + len(pieces),
                    "life": (life or {}).get(square, full[kind]),
                }
                rest = {"seat": seat, "kind": kind, "square": square}
                pieces.append(numbers | rest | {"asleep": False, "spotting": None})
    return game.load(stored | {"phase": "battle"} | (fields or {}))


def act(piece, to=None, attack=None, ability=None):
    """An action. `ability` is its target, or True if it needs none."""
    action = {"type": "act", "piece": piece, "to": to or piece}
    action["then"] = "attack" if attack else "ability" if ability else "stop"
    target = attack or ability
    return action | {"target": target} if isinstance(target, str) else action


def do(state, action, *draws):
    """The mover acts, on exactly these draws. Returns the events, as (key, arguments)."""
    dice, log = ScriptedChance(draws), Log()
    play(state, state.mover, action, dice, log)
    assert dice.used == len(draws)
    return [(event.key, event.args) for event in log.events]


def refusal(state, action):
    with pytest.raises(IllegalAction) as caught:
        play(state, state.mover, action, SeededChance(0), Log())
    return caught.value.code


def options(state, **partial):
    return set(next_question(state, state.mover, partial)["options"])


def moves(state, piece):
    return options(state, type="act", piece=piece) - {piece}


def targets(state, piece, to=None):
    return options(state, type="act", piece=piece, to=to or piece, then="attack")


def damage_odds(state, action):
    return state.forecast(state.mover, read_action(state, state.mover, action))[
        0
    ].distribution.chances


def uniform(*amounts):
    return {amount: Fraction(amounts.count(amount), len(amounts)) for amount in amounts}


def piece(state, square):
    """A piece as the view has it, with its numbers after bonuses. None if there is none."""
    details = state.game.presenter().details(state, 0)["pieces"]
    for army in state.view(0)["armies"]:
        for each in army["pieces"]:
            if each["square"] == square:
                return each | details[str(each["id"])]
    return None
