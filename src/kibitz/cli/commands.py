"""The subcommands and their flags."""

import json
from typing import Annotated

import typer
from typer import Option

from kibitz import __version__
from kibitz.cli import archives, authoring, pack, printing, serve
from kibitz.cli.audit import audit
from kibitz.cli.compare import compare
from kibitz.cli.expert import solve, train
from kibitz.cli.flags import AsJson
from kibitz.cli.people import people
from kibitz.cli.reissue import reissue
from kibitz.cli.sim import sim
from kibitz.cli.tune import tune

app = typer.Typer(
    help="Play and playtest tabletop games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from kibitz.engine import state

        build = "interpreted" if state.__file__.endswith(".py") else "compiled"
        print(f"kibitz {__version__} ({build})")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


app.add_typer(serve.app)


@app.command()
def games(as_json: AsJson = False) -> None:
    """List the installed games."""
    from kibitz.library.games import open_game, working_games
    from kibitz.library.listing import describe_game

    found = [describe_game(open_game(game.id)) for game in working_games()]
    if as_json:
        print(json.dumps(found, indent=2))
    else:
        from kibitz.cli.output import print_games

        print_games(found)


app.command()(sim)
app.command()(audit)
app.command()(compare)
app.command()(tune)
app.command()(people)
app.command()(train)
app.command()(solve)
for _group in (pack, printing, authoring, archives):
    app.add_typer(_group.app)
app.command()(reissue)


@app.command(
    add_help_option=False,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def calc(context: typer.Context) -> None:
    """Work out the exact odds of any dice, or of a game. With no name, list the calculators."""
    from kibitz.cli.calc import run

    raise typer.Exit(run(context.args))
