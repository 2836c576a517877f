"""The pack's skills, attributes, feats and parts, in the language of the paper."""

from kibitz.engine.printing import Say
from kibitz.games.szilank.rulebook import Rulebook


def named(rules: Rulebook, name: str, say: Say) -> str:
    """One that is only written in on a sheet stays as it is."""
    return say(f"named.{name}") if name in rules.names else name
