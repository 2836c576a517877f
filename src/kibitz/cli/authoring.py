"""The commands for writing a game: ``new``, ``check`` and ``compile``."""

from typer import Typer

app = Typer()
