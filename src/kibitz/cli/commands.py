"""The subcommands and their flags."""

import json
from typing import Annotated

import typer
from typer import Option

from kibitz import __version__
from kibitz.cli.compare import compare
from kibitz.cli.flags import AsJson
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


@app.command()
def serve(
    host: Annotated[str, Option(help="0.0.0.0 lets your network in.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    db: Annotated[
        str | None, Option(metavar="PATH_OR_URL", help="By default, in your data folder.")
    ] = None,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="The address that players use, if it has a name.")
    ] = None,
) -> None:
    """Run the site, with its tables and bots."""
    from kibitz.tables.database import default_location
    from kibitz.web import server

    database = default_location() if db is None else db

    def ready(address: str) -> None:
        print(f"Kibitz is at {address}\nTables are kept in {database}. Ctrl-C stops.", flush=True)

    server.serve(host, port, database, public_url, ready)


@app.command()
def discord(
    db: Annotated[
        str | None, Option(metavar="PATH_OR_URL", help="By default, the same as for serve.")
    ] = None,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="The site's address, for the players' links.")
    ] = None,
    with_site: Annotated[bool, Option("--serve", help="Run the site too.")] = False,
    host: Annotated[str, Option(help="With --serve, 0.0.0.0 lets your network in.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="The site's port.")] = 8000,
    slash_only: Annotated[
        bool, Option("--slash-only", help="Read no messages: no $ commands, and no emoji.")
    ] = False,
) -> None:
    """Run the Discord bot, whose token is in KIBITZ_DISCORD_TOKEN."""
    from kibitz.cli.discord import run
    from kibitz.tables.database import default_location

    database = default_location() if db is None else db
    run(database, public_url, host, port, with_site, reads_messages=not slash_only)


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
app.command()(compare)
app.command()(tune)


@app.command(
    add_help_option=False,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def calc(context: typer.Context) -> None:
    """Work out a game's exact odds. With no name, list the calculators."""
    from kibitz.cli.calc import run

    raise typer.Exit(run(context.args))
