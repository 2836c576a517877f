"""Searching a pack's numbers for the smallest change that meets a designer's goals."""

from kibitz.lab.tune.search import Effort, tune

__all__ = ["Effort", "tune"]
