"""Run as a module by ``kibitz compile``, in each build: plays matches, and prints their cost."""

import json
import sys
from time import process_time

from kibitz.lab import Crew, Job
from kibitz.lab.simulate import run
from kibitz.library import find_game

ENOUGH_SECONDS = 1.5


def main(game_id: str, games: int) -> None:
    """Play this many between greedy bots; or, given 0, as many as take a moment."""
    bots = ("greedy",) * find_game(game_id).least_players()
    run(Job(game_id, 1, bots), Crew(1))  # so that no import is timed
    count = games or 4
    while True:
        began = process_time()
        summary = run(Job(game_id, count, bots), Crew(1)).summary
        seconds = process_time() - began
        if games or seconds > ENOUGH_SECONDS:
            break
        count *= 4
    untimed = {key: value for key, value in summary.items() if key != "seconds"}
    print(json.dumps({"games": count, "seconds": seconds, "summary": untimed}))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
