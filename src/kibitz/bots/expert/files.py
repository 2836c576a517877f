"""An expert as a file: a zip of NumPy arrays, one of which is a heading in JSON. No pickles."""

import io
import json
import zipfile
import zlib
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np

from kibitz.bots.expert.network import Network
from kibitz.bots.expert.outline import Outline
from kibitz.bots.expert.solution import Solution
from kibitz.errors import InputError

FORMAT = 2
LEVELS = 127
"""A feature's weights are stored in so many steps on either side of 0."""


@dataclass(frozen=True, eq=False)
class Expert:
    """What was solved or learnt for the game with this ``fingerprint``.

    ``history`` says how it was made and how it did, as ``kibitz train --json`` prints it.
    ``rows`` has a digest of each row of that pack, by its id.
    """

    fingerprint: str
    skill: Solution | Network
    history: dict[str, Any]
    rows: dict[str, str] = field(default_factory=dict)


def expert_bytes(expert: Expert) -> bytes:
    """Its file."""
    skill = expert.skill
    heading = {"format": FORMAT, "fingerprint": expert.fingerprint, "history": expert.history}
    arrays: dict[str, Any]
    if isinstance(skill, Solution):
        heading["secrets"] = skill.secrets
        arrays = {"keys": skill.keys, "starts": skill.starts, "chances": skill.chances}
    else:
        heading |= {"outline": asdict(skill.outline), "names": skill.names}
        heading |= {"spread": skill.spread, "deference": skill.deference, "rows": expert.rows}
        features = skill.weights["features"]
        steps = np.abs(features).max(1, initial=1e-20, keepdims=True) / LEVELS
        arrays = skill.weights | {"features": np.rint(features / steps).astype(np.int8)}
        arrays["steps"] = steps
    arrays["heading"] = np.frombuffer(json.dumps(heading).encode(), np.uint8)
    np.savez_compressed(file := io.BytesIO(), **arrays)
    return file.getvalue()


@lru_cache(maxsize=8)
def read_expert(data: bytes) -> Expert:
    """The expert in a file, or an ``InputError`` that says what is wrong with it."""
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as file:
            arrays = dict(file)
        heading = json.loads(arrays.pop("heading").tobytes())
        if heading["format"] > FORMAT:
            raise InputError("newer_format", "it was made by a newer Kibitz")
        if heading["format"] < FORMAT:
            raise InputError("older_format", "it was made by an older Kibitz")
        skill, rows = _skill(heading, arrays), heading.get("rows", {})
        return Expert(heading["fingerprint"], skill, heading["history"], rows)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, KeyError, TypeError, ValueError):
        raise InputError("bad_input", "it is damaged") from None


def _skill(heading: dict[str, Any], arrays: dict[str, Any]) -> Solution | Network:
    if "secrets" in heading:
        return Solution(heading["secrets"], **arrays)
    arrays["features"] = arrays["features"] * arrays.pop("steps")
    outline = Outline(**heading["outline"])
    return Network(heading["names"], arrays, outline, heading["spread"], heading["deference"])
