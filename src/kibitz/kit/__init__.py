"""Tools for those who write games."""

from kibitz.kit.harness import check_game
from kibitz.kit.trial import HarnessError

__all__ = ["HarnessError", "check_game"]
