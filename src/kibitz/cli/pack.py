"""``kibitz pack``: a game's numbers as spreadsheets."""

from typer import Typer

app = Typer()
