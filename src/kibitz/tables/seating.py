"""Who holds which seat. There are no accounts: a token is the whole of a right."""

import base64
import hashlib
import hmac
import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from kibitz.bots.specs import check_spec
from kibitz.engine import COMPUTER, GM, SPECTATOR, IllegalAction, MalformedAction
from kibitz.errors import Forbidden, NotFound, Unauthorised
from kibitz.tables.names import LONGEST_NAME, is_free
from kibitz.tables.steps import join, with_seat
from kibitz.tables.table import HUMAN, Change, Note, Seat, Table

LONGEST_REMARK = 500
MOST_DEVICES = 10
MOST_FORMER_HOLDERS = 50


@dataclass(frozen=True)
class Vouched:
    """Somebody whose identity, such as ``discord:42``, a transport has checked itself.

    It stands among a seat's digests as it is. No token hashes to it, so none can pass for it.
    """

    identity: str
    name: str = ""
    trusted: bool = False
    """Whether they may take the referee's seat from another, or leave a player's for it."""

    def new_seat(self) -> Seat:
        """A seat that is theirs."""
        name = _name(self.name[:LONGEST_NAME])
        return Seat(HUMAN, name, claimed=True, arrived=True, tokens=[self.identity])


Credential = str | Vouched


def new_token() -> str:
    """192 bits from the operating system."""
    return secrets.token_urlsafe(24)


def token_for(table: Table, link: str, secret: str) -> str:
    """The token that a link gives to whoever knows ``secret``: the same each time that they ask."""
    return derived(f"{table.id} {link}", secret)


def derived(token: str, secret: str) -> str:
    """A token that follows from another, for whoever knows ``secret``."""
    signed = hmac.digest(secret.encode(), token.encode(), "sha256")
    return base64.urlsafe_b64encode(signed[:24]).decode()


def digest(token: Credential) -> str:
    """What is stored in a token's place. It is too random to need a slow hash."""
    if isinstance(token, Vouched):
        return token.identity
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def identities(seat: Seat) -> list[str]:
    """The vouched identities that hold a seat."""
    return [each for each in seat.tokens if ":" in each]


def new_seat(controller: str, name: str | None = None) -> tuple[Seat, str | None]:
    """A seat for a person, with its token, or for a bot."""
    if controller != HUMAN:
        check_spec(controller)
        return Seat(controller, arrived=True), None
    token = new_token()
    return Seat(HUMAN, _name(name), tokens=[digest(token)]), token


def holder_of(table: Table, token: Credential) -> int | None:
    """The seat that has this token, if any."""
    known = digest(token)
    for number, seat in enumerate(table.seats):
        if known in seat.tokens:
            return number
    return None


def viewer_of(table: Table, token: Credential | None) -> int:
    """Whose view a token gives. With none, or the host's, a spectator's."""
    if token is None:
        return SPECTATOR
    if (seat := holder_of(table, token)) is not None:
        return seat
    if digest(token) != table.host:
        raise Unauthorised("bad_token")
    return SPECTATOR


def seat_of(table: Table, token: Credential | None) -> int:
    """The seat that a token holds."""
    if token is None:
        raise Unauthorised("no_token")
    seat = viewer_of(table, token)
    if seat == SPECTATOR:
        raise Forbidden("seats_only")
    return seat


def seat_if_any(table: Table, token: Credential | None) -> int:
    """As ``seat_of``, but somebody vouched for who has no seat yet is a ``SPECTATOR``."""
    if isinstance(token, Vouched) and holder_of(table, token) is None:
        return SPECTATOR
    return seat_of(table, token)


def lacks_referee(table: Table) -> bool:
    """Whether the table has a referee's seat that nobody holds."""
    seat = table.seats[GM]
    return table.game.refereed and seat.controller == HUMAN and not seat.tokens


def check_host(table: Table, token: Credential | None) -> None:
    """Refuse any token but the host's."""
    if token is None:
        raise Unauthorised("no_token")
    if viewer_of(table, token) != SPECTATOR:
        raise Forbidden("host_only")


def check_join_link(table: Table, token: Credential | None) -> None:
    """Refuse any token but that of the link for joining."""
    if token is None:
        raise Unauthorised("no_token")
    if digest(token) != table.join_link:
        raise Unauthorised("bad_token")


def join_by_link(table: Table, token: str, name: str | None, now: float) -> Change:
    """A new seat, for somebody who came by the link for joining."""
    return join(table, Seat(HUMAN, _name(name), claimed=True, tokens=[digest(token)]), now)


def claim(table: Table, seat: int, token: str, name: str | None, now: float) -> Change:
    """Make ``token`` the seat's only one, so that whoever sent the invite cannot look in."""
    held = table.seats[seat]
    tokens = [digest(token), *identities(held)]
    claimed = replace(
        held, name=_name(name) or held.name, claimed=True, arrived=True, tokens=tokens
    )
    table = with_seat(table, seat, claimed, now)
    return Change(table) if held.claimed else add_note(table, "sat_down", now, seat=seat)


def add_device(table: Table, seat: int, token: str, now: float) -> Change:
    """One more token for the seat. Past the limit, the oldest extra one lapses."""
    held = table.seats[seat]
    lapsed = [each for each in held.tokens[1:] if each not in identities(held)][: 2 - MOST_DEVICES]
    tokens = [*(each for each in held.tokens if each not in lapsed), digest(token)]
    return Change(with_seat(table, seat, replace(held, tokens=tokens), now))


def rename(table: Table, seat: int, name: str, now: float) -> Change:
    """Change the name that a seat shows."""
    held, wanted = table.seats[seat], _name(name)
    if (
        wanted
        and wanted != held.name
        and not is_free(wanted, table.seats, seat, table.game.refereed)
    ):
        raise IllegalAction("name_in_use", name=wanted)
    return Change(with_seat(table, seat, replace(held, name=wanted), now))


def reassign(table: Table, seat: int, holder: Seat, now: float) -> Change:
    """The host gives a seat to a bot, or to whoever gets its new invite. Everybody is told."""
    if not 0 <= seat < len(table.seats) or table.state.roster[seat] == COMPUTER:
        raise NotFound("no_such_seat")
    if table.state.result is not None:
        raise IllegalAction("match_over")
    key = "seat_reissued" if holder.controller == HUMAN else "seat_to_bot"
    holder = replace(holder, arrived=holder.arrived or table.seats[seat].arrived)
    leaver = {name: each for name, each in _leaver(table, seat).items() if each is not None}
    return add_note(hand_over(table, seat, holder, now), key, now, number=seat + 1, **leaver)


def with_only_token(table: Table, seat: int, token: str, now: float) -> Table:
    """Every other device loses the seat."""
    held = table.seats[seat]
    return with_seat(table, seat, replace(held, tokens=[digest(token), *identities(held)]), now)


def reissue_host(table: Table, token: str, now: float) -> Change:
    """The operator makes ``token`` the host's. Everybody is told."""
    return add_note(table.but(host=digest(token)), "host_reissued", now)


def hand_over(table: Table, seat: int, holder: Seat, now: float) -> Table:
    """The seat goes to somebody else. What was done and said in it so far stays the leaver's."""
    former = [*table.seats[seat].former, _leaver(table, seat) | {"note": table.notes}]
    return with_seat(table, seat, replace(holder, former=former[-MOST_FORMER_HOLDERS:]), now)


def former_holders(notes: Sequence[Note], seat: int) -> list[dict[str, Any]]:
    """A seat's ``former``, from the notes that told of each ``reassign``."""
    return [
        {name: note.args.get(name) for name in ("name", "controller", "seq")}
        | {"note": note.number - 1}
        for note in notes
        if note.args.get("number") == seat + 1
        and (type(note.args.get("seq")), type(note.args.get("controller"))) == (int, str)
        and isinstance(note.args.get("name", ""), str)
    ][-MOST_FORMER_HOLDERS:]


def _leaver(table: Table, seat: int) -> dict[str, Any]:
    held = table.seats[seat]
    return {"name": held.name, "controller": held.controller, "seq": table.seq}


def chat(table: Table, seat: int, text: str, now: float, action_id: str | None = None) -> Change:
    """A remark by a seat, for everybody at the table. The database takes each id once."""
    args = {"seat": seat, "text": _line(text, "text", LONGEST_REMARK)}
    note = Note(table.notes + 1, "chat", args, now, action_id and sent_as(seat, action_id))
    return Change(replace(table, notes=note.number), note=note)


def sent_as(seat: int, action_id: str) -> str:
    """What a remark is known by. Each seat has its own ids."""
    return f"{seat} {action_id}"


def rotated(table: Table) -> list[Seat]:
    """The seats for a rematch: the same holders and tokens, each player one place along."""
    referees = [seat for n, seat in enumerate(table.seats) if table.state.is_referee(n)]
    players = [table.seats[seat] for seat in table.state.players()]
    if table.game.late_join:  # those who left can join again, if there is room
        staying = [seat for seat in players if seat.left_at is None]
        players = staying if len(referees + staying) >= table.game.min_seats else players
    seats = referees + players[1:] + players[:1]
    return [seat.afresh() for seat in seats[: table.game.max_seats]]


def add_note(table: Table, key: str, now: float, /, **args: Any) -> Change:
    """Tell the table something, by the message ``note.<key>``."""
    number = table.notes + 1
    return Change(replace(table, notes=number), note=Note(number, key, args, now))


def _name(name: str | None) -> str | None:
    return _line(name, "name", LONGEST_NAME) if name and not name.isspace() else None


def _line(text: str, field: str, longest: int) -> str:
    if len(text) > longest:
        raise MalformedAction("too_long", field=field, longest=longest)
    line = "".join(" " if unicodedata.category(each) == "Cc" else each for each in text).strip()
    if not line:
        raise MalformedAction("needs_text", field=field)
    return line
