"""Makes our games' experts again: `python3 scripts/train_experts.py [GAME…]`.

A change to their rules, heuristic or pack needs that. The seed and the matches settle the result.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
MATCHES = {
    "connect_four": 46_416,
    "conquest": 905,
    "mentor": 14_015,
    "nucleus": 6_583,
    "szilank": 10_447,
    "tactics": 19_176,
}

if __name__ == "__main__":
    games = sys.argv[1:] or list(MATCHES)
    if unknown := set(games) - set(MATCHES):
        sys.exit(f"There is no game {', '.join(sorted(unknown))}. They are: {', '.join(MATCHES)}.")
    with TemporaryDirectory() as scratch:  # so that a failure replaces none
        for game in games:
            flags = ["--afresh", f"--matches={MATCHES[game]}", "--minutes=120"]
            subprocess.run(
                [ROOT / "run", "train", game, *flags, f"--into={scratch}/{game}"], check=True
            )
        for game in games:
            trained = ROOT / "src" / "kibitz" / "games" / game / "trained"
            shutil.rmtree(trained, ignore_errors=True)
            shutil.copytree(Path(scratch, game), trained)
