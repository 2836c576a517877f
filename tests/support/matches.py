"""Matches of every game, played at random through the routes."""

from support.server import Table, eventually

GAMES = {
    "auction": (3, {}),
    "connect_four": (2, {}),
    "conquest": (2, {}),
    "mentor": (3, {}),
    "nucleus": (3, {}),
    "szilank": (3, {}),
    "tactics": (2, {"turn_seconds": "off"}),
}


def set_up(client, game):
    seats, options = GAMES[game]
    return Table(client, game, ["human"] * seats, options)


def at_rest(table):
    """The table, once the computer's seats have made their moves."""

    def look():
        seen = table.look()
        return all(seen["seats"][seat]["controller"] == "human" for seat in seen["acting"]) and seen

    return eventually(look)


def play(table, moves, chooser):
    """Up to that many, by whichever person can act."""
    for _ in range(moves):
        seats = at_rest(table)["acting"]
        chooser.shuffle(seats)
        for seat in seats:
            if actions := table.actions(seat):
                table.act(seat, chooser.choice(actions))
                break
    at_rest(table)
