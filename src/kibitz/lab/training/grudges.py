"""A network that has learnt to shun a card never plays it enough to learn that it was mended."""

import re
from dataclasses import replace
from functools import partial
from math import ceil

import numpy as np

from kibitz.bots.expert.files import Expert, expert_bytes
from kibitz.bots.expert.network import Network
from kibitz.bots.specs import EXPERT
from kibitz.lab.audit.experiments import Evidence, play_some
from kibitz.lab.audit.things import things_of
from kibitz.lab.audit.verdicts import SHUNNED
from kibitz.lab.crew import Crew
from kibitz.lab.job import Job
from kibitz.lab.keeping import row_digests
from kibitz.lab.tally import add_up

WATCHED_MOVES = 5_000
MOST_WATCHED = 100
FEWEST_EVEN_PICKS = 5


def forgiving(network: Network, rows: dict[str, str], job: Job, crew: Crew) -> Network:
    """Without what it knows by name of the items that it shuns, if those were edited since.

    ``rows`` are the digests of the pack that it learnt. It keeps its view of all else, so that a
    small edit leaves it as strong as it was.
    """
    now = row_digests(job.open())
    edited = {name for name, digest in rows.items() if now.get(name, digest) != digest}
    if not (edited and (forgiven := edited & _shunned(network, job, crew))):
        return network
    ids = "|".join(map(re.escape, sorted(forgiven)))
    naming = re.compile(rf"\|=({ids})(x\d+)?$|:({ids})[/|:]")  # as a value, or in a slot's path
    is_kept = np.array([not naming.search(name) for name in network.names])
    features = network.weights["features"] * is_kept[:, None]
    return replace(network, weights=network.weights | {"features": features})


def _shunned(network: Network, job: Job, crew: Crew) -> set[str]:
    job = replace(job, bots=(EXPERT,) * len(job.bots), expert=expert_bytes(Expert("", network, {})))
    matches, seen = min(MOST_WATCHED, ceil(WATCHED_MOVES / network.outline.moves)), Evidence()
    for _, (evidence, _broken) in crew.play(partial(play_some, job, {}, False, 0), matches):
        add_up(seen, evidence)
    if not seen.tally.games:
        return set()
    things = things_of(job.open(), seen, Evidence().census)
    known = [each for each in things if each.even >= FEWEST_EVEN_PICKS]
    return {each.use.id for each in known if each.picks < SHUNNED * each.even}
