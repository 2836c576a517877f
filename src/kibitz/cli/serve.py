"""The commands that keep running: the site, and the Discord bot."""

from typing import Annotated

from typer import Option, Typer

app = Typer()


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
