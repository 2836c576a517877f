"""100 Connect Four tables at full speed: ours on SQLite, and boardgame.io's in memory."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.measure import Row, listening, rates, site

ROUNDS = 9
WARM_UP = 2
HERE = Path(__file__).parent


def install() -> None:
    """Fetch the clients' libraries, and the peer."""
    subprocess.run(["npm", "ci", "--silent"], cwd=HERE, check=True)


def client(script: str, *arguments: object) -> dict[str, float]:
    """The figures that one of the Node clients prints."""
    command = ["node", str(HERE / script), *map(str, arguments)]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=600)
    return dict(json.loads(done.stdout))


def rows() -> Iterator[Row]:
    """One client drives both, on the same machine."""
    install()
    with site() as ours, listening("node", HERE / "peer.js") as theirs:
        sides = (("kibitz", ours.address), ("boardgame", theirs.address))
        rounds = [[client("load.js", *side) for side in sides] for _ in range(WARM_UP + ROUNDS)]
    del rounds[:WARM_UP]
    rate, peer_rate = (median(each[side]["rate"] for each in rounds) for side in (0, 1))
    p99, peer_p99 = (median(each[side]["p99"] for each in rounds) for side in (0, 1))
    yield rates("100 live tables, moves/s", rate, "boardgame.io", peer_rate, 1.5)
    figures = f"{p99:.0f}", f"boardgame.io {peer_p99:.0f}", f"{peer_p99 / p99:.2f}x"
    yield Row("Their p99 from send to the opponent's push, ms", *figures, "1x")
