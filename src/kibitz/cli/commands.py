"""The subcommands and their flags."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kibitz import __version__
from kibitz.cli.values import parse_settings

app = typer.Typer(
    help="Play and playtest tabletop games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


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


@app.command()
def sim(
    game: Annotated[str, Argument(help="Its id, from `kibitz games`.")],
    games: Annotated[int, Option(help="How many matches.")] = 1000,
    bots: Annotated[
        str | None,
        Option(metavar="A,B,…", help="One a player: random, greedy (the default), mcts, mcts:N."),
    ] = None,
    seed: Annotated[int, Option(help="The same seed gives the same matches.")] = 0,
    jobs: Annotated[int | None, Option(help="Processes. By default, one a core.")] = None,
    settings: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="An option of the game.")
    ] = None,
    pack: Annotated[Path | None, Option(help="A folder with your own numbers.")] = None,
    as_json: AsJson = False,
) -> None:
    """Have bots play many matches, and say who wins."""
    from kibitz.cli.output import print_summary, progress_bar
    from kibitz.engine import read_pack
    from kibitz.lab import Job, simulate
    from kibitz.library import find_game

    kind = find_game(game)
    players = ["greedy"] * kind.least_players() if bots is None else bots.split(",")
    job = Job(
        game=game,
        games=games,
        bots=tuple(name.strip() for name in players),
        seed=seed,
        options=parse_settings(settings or []),
        pack=read_pack(pack) if pack else None,
    )
    job.open()
    with progress_bar(games) as progress:
        summary = simulate(job, jobs, progress)
    if as_json:
        print(json.dumps(summary, indent=2))
    else:
        print_summary(job.open(), summary)


@app.command(
    add_help_option=False,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def calc(context: typer.Context) -> None:
    """Work out a game's exact odds. With no name, list the calculators."""
    from kibitz.cli.calc import run

    raise typer.Exit(run(context.args))
