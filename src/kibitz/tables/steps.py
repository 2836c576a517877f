"""The steps of a match at a table. Each takes a table and returns a change; none touches either."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from kibitz.engine import PLAYER, Chance, Event, IllegalAction, Log, State
from kibitz.engine.events import SILENT
from kibitz.engine.questions import read_action
from kibitz.engine.state import unseen
from kibitz.errors import Forbidden
from kibitz.library.games import AnyGame
from kibitz.tables.clocks import after_move, set_clocks, taken_back
from kibitz.tables.dice import SecretDice, new_seed, seed_hash
from kibitz.tables.names import named_apart
from kibitz.tables.patches import diff
from kibitz.tables.table import HUMAN, Change, Clock, Entry, Pace, Seat, Table, TurnSeconds

WHOLE_STATE_EVERY = 100
ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
ID_LENGTH = 14
MOST_SEATS = 60
"""With those that have been left, which stay in the state."""


def new_id() -> str:
    """For a table, or a run of the lab. It cannot be guessed."""
    return "".join(secrets.choice(ID_LETTERS) for _ in range(ID_LENGTH))


def start(
    game: AnyGame,
    seats: list[Seat],
    host: str,
    waits: bool,
    now: float,
    join_link: str | None = None,
    advice: bool = True,
    turn_seconds: TurnSeconds | None = None,
) -> Change:
    """Set up a match. Seats that the game adds for itself go to its bot."""
    seed = new_seed()
    dice, log = SecretDice(seed, 0), Log()
    state = game.start(game.roster(len(seats)), dice, log)
    for number in range(len(seats)):
        seats = named_apart(seats[: number + 1], number, game.refereed) + seats[number + 1 :]
    table = Table(
        id=new_id(),
        game=game,
        state=state,
        fields={},
        state_version=game.state_version,
        seats=seats + [Seat(game.computer_bot(), arrived=True) for _ in state.roster[len(seats) :]],
        host=host,
        seed=seed,
        drawn=dice.drawn,
        waits_for_seats=waits,
        seq=-1,
        join_link=join_link,
        advice=advice,
        asked=[0] * len(state.roster),
        pace=Pace(turn_seconds),
    )
    return _logged(set_clocks(table, now), "start", None, log, now, dice=dice.draws)


def act(
    table: Table, seat: int, action_id: str | None, action: Any, now: float, by_bot: bool = False
) -> Change:
    """Check an action and apply it. A person's shows that they are here."""

    def rule(state: State[Any], dice: Chance, log: Log) -> None:
        state.apply(seat, read_action(state, seat, action), dice, log)

    table = table if by_bot else come_back(table, seat, now)
    after, draws, log = _run(table, seat, rule, now)
    nothing_learnt = not (draws or log.revealed) and _same_secrets(table.state, after.state, seat)
    if nothing_learnt and after.state.result is None and not by_bot:
        count = table.undo_count + 1 if table.undo_seat == seat else 1
        after = after.but(undo_seat=seat, undo_count=count)
    return _logged(after, "action", seat, log, now, action_id, action, draws, clocks=table.clocks)


def _same_secrets(before: State[Any], after: State[Any], seat: int) -> bool:
    if not (before.hides_from(seat) or after.hides_from(seat)):
        return True
    return unseen(before, seat) == unseen(after, seat)


def time_out(table: Table, late: int, now: float) -> Change:
    """Let the game deal with a seat whose time is up."""
    after, draws, log = _run(table, late, lambda s, dice, log: s.time_out(late, dice, log), now)
    return _logged(after, "timeout", late, log, now, dice=draws)


def resign(table: Table, seat: int, now: float) -> Change | None:
    """A player gives up, whoever's turn it is. None if the game has nothing to do or say."""
    if table.state.result is not None:
        raise IllegalAction("match_over")
    if table.state.roster[seat] != PLAYER:
        raise Forbidden("players_only")
    after, draws, log = _run(table, seat, lambda s, dice, log: s.resign(seat, dice, log), now)
    if not (draws or log.events) and after.state.dump() == table.state.dump():
        return None
    if after.state.result is None:
        leaver = replace(after.seats[seat], left_at=table.seq + 1, stand_in=None, quiet=False)
        after = with_seat(after, seat, leaver, now)
    return _logged(after, "resign", seat, log, now, dice=draws)


def join(table: Table, newcomer: Seat, now: float) -> Change:
    """Seat one more player, in a game that allows it."""
    game, seat = table.game, len(table.seats)
    if table.state.result is not None:
        raise IllegalAction("match_over")
    _check_room(table)
    seats = [*table.seats, replace(newcomer.afresh(), arrived=True)]
    table = replace(table, seats=named_apart(seats, seat, game.refereed))
    after, draws, log = _run(table, seat, lambda s, dice, log: s.join(dice, log), now)
    return _logged(after, "join", seat, log, now, dice=draws)


def has_room(state: State[Any], leavers: int) -> bool:
    """Whether one more may join. Those who have left take no room."""
    game, seats = state.game, len(state.players()) + state.game.refereed
    return bool(game.late_join and seats - leavers < game.max_seats and seats < MOST_SEATS)


def _check_room(table: Table) -> None:
    if not has_room(table.state, sum(each.left_at is not None for each in table.seats)):
        raise IllegalAction("table_full")


def may_undo(table: Table, seat: int) -> bool:
    """A player may not go back past a roll, a reveal or another's action. A referee may."""
    if table.state.is_referee(seat):
        return table.head > 0
    return table.undo_seat == seat and table.undo_count > 0


def undo(
    table: Table,
    seat: int,
    action_id: str | None,
    undone: Entry,
    state: State[Any],
    now: float,
    latest: bool = False,
) -> Change:
    """Go back to ``state``, which ``undone`` was done to. The dice do not go back.

    Whoever has joined since keeps their seat, unless a joining is what is undone. ``latest`` says
    that it is the latest move that is taken back, with only joinings and bots' replies after it.
    """
    log, dice = Log(), SecretDice(table.seed, table.drawn)
    log.say("undone" if latest or undone.seq == table.head else "rewound", seat=seat)
    staying = undone.seat if undone.kind == "join" else len(table.seats)
    for _ in table.seats[len(state.roster) : staying]:
        state.join(dice, SILENT)
    state.after_undo(table.state)
    vacant = [Seat(HUMAN, arrived=True) for _ in state.roster[len(table.seats) :]]
    seats = [
        replace(each, left_at=None) if (each.left_at or 0) > undone.parent else each
        for each in table.seats[: len(state.roster)] + vacant
    ]
    asked = [table.seq + 1] * len(seats)
    after = replace(table, state=state, seats=seats, drawn=dice.drawn, asked=asked)
    if state.is_referee(seat):
        after = replace(after, clocks=[], undo_seat=None, undo_count=0)
    else:
        clocks = [taken_back(table, Clock(**each), now - undone.at) for each in undone.clocks]
        after = replace(after, clocks=clocks, undo_count=table.undo_count - 1)
    if table.state.result is not None:  # the end revealed the seed
        after = _with_new_seed(after, log)
    after = set_clocks(after, now)
    return _logged(after, "undo", seat, log, now, action_id, dice=dice.draws, head=undone.parent)


def reseed(table: Table, seat: int, now: float) -> Change:
    """The referee reveals the seed, so that the rolls so far can be checked, and takes another."""
    if not table.state.is_referee(seat):
        raise Forbidden("referee_only")
    if table.state.result is not None:
        raise IllegalAction("match_over")
    log = Log()
    return _logged(_with_new_seed(table, log), "reseed", seat, log, now, head=table.head)


def _with_new_seed(table: Table, log: Log) -> Table:
    seed = new_seed()
    log.say("reseeded", seed=table.seed, drawn=table.drawn, seed_hash=seed_hash(seed))
    return replace(table, seed=seed)


def throw(
    table: Table,
    seat: int | None,
    action_id: str | None,
    asked: dict[str, Any],
    rolls: Callable[[Chance, Log], None],
    now: float,
) -> Change:
    """Use the table's dice for something that is no part of the match, which stays as it is."""
    dice, log = SecretDice(table.seed, table.drawn), Log()
    rolls(dice, log)
    after = table.but(drawn=dice.drawn)
    return _logged(after, "roll", seat, log, now, action_id, asked, dice.draws, head=table.head)


def come_back(table: Table, seat: int, now: float) -> Table:
    """A seat's holder plays it themselves, whatever they had missed."""
    held = table.seats[seat]
    if held.arrived and not (held.quiet or held.stand_in or held.left_at or table.pace.missed):
        return table
    if held.left_at and table.game.late_join:
        _check_room(table)
    table = table.but(pace=Pace(table.pace.seconds, table.pace.paused_at))
    here = replace(held, arrived=True, quiet=False, stand_in=None, left_at=None)
    return with_seat(table, seat, here, now)


def arrive(table: Table, seat: int, now: float) -> Table:
    """A seat's holder is here. With the last of them, the clocks start."""
    if table.seats[seat].arrived:
        return table
    return with_seat(table, seat, replace(table.seats[seat], arrived=True), now)


def with_seat(table: Table, number: int, seat: Seat, now: float) -> Table:
    """The table with one seat changed."""
    seats = [*table.seats[:number], seat, *table.seats[number + 1 :]]
    if seat.name != table.seats[number].name:
        seats = named_apart(seats, number, table.game.refereed)
    return set_clocks(replace(table, seats=seats), now)


def _run(
    table: Table, seat: int, rule: Callable[[State[Any], Chance, Log], None], now: float
) -> tuple[Table, list[list[int]], Log]:
    state, dice, log = table.state.clone(), SecretDice(table.seed, table.drawn), Log()
    rule(state, dice, log)
    asked = _asked(table, state, seat)
    after = table.but(state=state, drawn=dice.drawn, undo_seat=None, undo_count=0, asked=asked)
    return after_move(table, after, seat, now), dice.draws, log


def _asked(table: Table, after: State[Any], mover: int) -> list[int]:
    """The next entry begins a new situation for its mover, and for whoever is asked anew."""
    asked = [table.seq + 1] * len(after.roster)
    for seat, since in enumerate(table.asked or [table.seq] * len(table.state.roster)):
        if seat != mover and _situation(table.state, seat) == _situation(after, seat):
            asked[seat] = since
    return asked


def _situation(state: State[Any], seat: int) -> object:
    if state.result is None and (state.may_act(seat) or state.may_intervene(seat)):
        return [state.situation(seat)]
    return None


def _logged(
    table: Table,
    kind: str,
    seat: int | None,
    log: Log,
    now: float,
    action_id: str | None = None,
    action: dict[str, Any] | None = None,
    dice: list[list[int]] | None = None,
    head: int | None = None,
    clocks: Sequence[Clock] = (),
) -> Change:
    """``table`` has the new state, and as yet the old stored fields, ``seq`` and ``head``."""
    seq, fields, version = table.seq + 1, table.state.dump(), table.game.state_version
    whole = seq % WHOLE_STATE_EVERY == 0 or version != table.state_version
    entry = Entry(
        seq=seq,
        kind=kind,
        seat=seat,
        action_id=action_id,
        action=action,
        dice=dice or [],
        events=[_stored(event) for event in log.events],
        change={"whole": fields} if whole else {"patch": diff(table.fields, fields)},
        state_version=version,
        parent=table.head,
        clocks=[{"seat": c.seat, "deadline": c.deadline, "key": c.key} for c in clocks],
        at=now,
    )
    head = seq if head is None else head
    return Change(table.but(seq=seq, head=head, fields=fields, state_version=version), [entry])


def _stored(event: Event) -> dict[str, Any]:
    stored: dict[str, Any] = {"key": event.key, "args": event.args}
    if event.only is not None:
        stored["only"] = event.only
    if event.but is not None:
        stored["but"] = event.but
    return stored
