"""``kibitz print``."""

from typer import Typer

app = Typer()
