"""The commands for stored data: backups, exports, and checking the dice."""

from typer import Typer

app = Typer()
