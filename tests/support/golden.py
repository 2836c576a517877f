"""Golden transcripts: scripted actions and dice, on a frozen pack, with all that came of them.

After a deliberate change to a game's rules, record its transcript again and read the diff:

    PYTHONPATH=tests:tests/plugin python -m support.golden GAME [SEATS [SEED [OPTIONS_AS_JSON]]]
"""

import json
import shutil
import sys
from pathlib import Path

from kibitz.bots import Sight, make_bot
from kibitz.engine import Log, ScriptedChance, SeededChance, play, read_pack
from kibitz.engine.actions import answered
from kibitz.engine.chance import RecordedChance
from kibitz.engine.state import next_seat
from kibitz.library import find_game, open_game

FOLDER = Path(__file__).parent.parent / "golden"


def frozen_game(game_id, options):
    pack = FOLDER / f"{game_id}.pack"
    return open_game(game_id, options, read_pack(pack) if pack.is_dir() else None)


def events_of(log):
    return [[e.key, e.args] + ([e.only, e.but] if e.only or e.but else []) for e in log.events]


def read(game_id):
    return [
        json.loads(line) for line in (FOLDER / f"{game_id}.jsonl").read_text("utf-8").splitlines()
    ]


def replay(game_id, opening, moves):
    """The lines that these actions and dice give today."""
    game, log = frozen_game(game_id, opening["options"]), Log()
    state = game.start(game.roster(opening["seats"]), ScriptedChance(opening["dice"]), log)
    yield opening | {"events": events_of(log)}
    for move in moves:
        dice, log = ScriptedChance(move["dice"]), Log()
        play(state, move["seat"], move["action"], dice, log)
        yield move | {"dice": move["dice"][: dice.used], "events": events_of(log)}
    yield {"state": state.dump()}


def record(game_id, seats, seed, options):
    pack = find_game(game_id).folder() / "pack"
    if pack.is_dir() and not (FOLDER / f"{game_id}.pack").exists():
        shutil.copytree(pack, FOLDER / f"{game_id}.pack")
    game, chance = frozen_game(game_id, options), SeededChance(seed)
    bots = [make_bot(name, game.heuristic(), chance) for name in ("greedy", "greedy", "random")]
    dice = RecordedChance(chance)
    state = game.start(game.roster(seats), dice, Log())
    opening = {"options": options, "seats": seats, "dice": [drawn for _, drawn in dice.draws]}
    moves = []
    while state.result is None:
        seat, dice = next_seat(state, chance), RecordedChance(chance)
        action = answered(state, seat, chance.pick(bots).decide(Sight(state, seat)))
        play(state, seat, action, dice, Log())
        moves.append({"seat": seat, "action": action, "dice": [drawn for _, drawn in dice.draws]})
    lines = [json.dumps(line, separators=(",", ":")) for line in replay(game_id, opening, moves)]
    (FOLDER / f"{game_id}.jsonl").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    name, *given = sys.argv[1:]
    defaults = [find_game(name).least_players() + find_game(name).refereed, 0, {}]
    record(name, *map(json.loads, given), *defaults[len(given) :])
