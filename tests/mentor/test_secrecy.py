"""Two tables that differ only in secrets send a viewer the same bytes."""

import re
from contextlib import ExitStack, contextmanager

import pytest

from kibitz.games.mentor.game import Mentor
from mentor.classroom import Classroom
from support.prepared import SEED, prepared_table
from support.server import Socket, Table

GAME = Mentor()
VIEWER = 1
WORLDS = [
    {
        "students": ["doodler", "bookworm", "gamer", "dancer"],
        "hand": ["relay", "proof", "lab_rat"],
        "draws": ["clay", "mural", "origami"],
    },
    {
        "students": ["captain", "bookworm", "enigma", "drummer"],
        "hand": ["home_visit", "rapport", "debate"],
        "draws": ["owl", "riddles", "community"],
    },
]


def arranged(students, hand, draws):
    """Seat 0's hand and draws, and all students but the second, depend on the world."""
    room = Classroom(students=students, game=GAME, hand=[])
    room.deal(0, "tutoring", *hand)
    room.deal(VIEWER, "worksheet", "blackboard", "parrot", "exchange")
    for name in reversed([*draws[:2], "comics", draws[2]]):
        card = room.cards[name]
        room.state.deck.remove(card)
        room.state.deck.append(card)
    room.state.points = 3
    return room.state


def moves(hand):
    yield 0, {"type": "teach", "card": "tutoring", "desk": 1}
    yield 0, {"type": "subject", "subject": "art"}
    yield 0, {"type": "swap", "cards": hand[:1]}
    yield 0, {"type": "draw"}
    yield 0, {"type": "end"}
    yield VIEWER, {"type": "look", "desk": 2}
    yield VIEWER, {"type": "end", "discards": ["comics"]}
    yield 0, {"type": "look", "desk": 3}


@contextmanager
def listening(table, who, seq=-1):
    with Socket(table) as socket:
        token = None if who is None else table.tokens[who]
        socket.send(type="hello", token=token, seq=seq, scene="details")
        yield socket.raw


def everything_on_request(table, who):
    for route in ("", "?scene=details", "?scene=panels", "/replay?scene=details", "/actions"):
        yield table.get(route, who).text
    for partial in ({}, {"type": "teach", "card": "worksheet", "desk": 1}):
        yield table.post("/choices", who, {"action": partial}).text
    for wrong in ({"type": "teach", "card": "relay", "desk": 1}, {"type": "look", "desk": 9}):
        yield table.try_act(who, wrong, "wrong").text
    for seq in (-1, 0):
        with listening(table, who, seq) as socket:
            yield socket.recv(60)


def all_that_is_sent(server, world):
    """By viewer, with the table's id and the time blanked."""
    table = prepared_table(server, arranged(**world))  # whose first roll lands a lesson
    with ExitStack() as stack:
        sockets = {who: stack.enter_context(listening(table, who)) for who in (0, VIEWER, None)}
        sent = {who: [sockets[who].recv(60), table.get("/reference", who).text] for who in sockets}
        for seat, action in moves(world["hand"]):
            table.act(seat, action)
            for who, socket in sockets.items():
                sent[who].append(socket.recv(60))
                if who != 0:
                    sent[who] += everything_on_request(table, who)
    blank = re.compile(rf'{table.id}|"now":[\d.]+')
    return {who: [blank.sub("", text) for text in texts] for who, texts in sent.items()}


@pytest.mark.slow
def test_a_viewer_gets_the_same_bytes_whatever_the_secrets(server):
    one, other = (all_that_is_sent(server, world) for world in WORLDS)
    assert one[VIEWER] == other[VIEWER]
    assert one[None] == other[None]
    assert not any(SEED in text for texts in one.values() for text in texts)

    # The secrets do reach those who may know them, and the odds were among what was compared.
    assert '"student":"doodler"' in one[0][-1]
    assert '"student":"captain"' in other[0][-1]
    assert '"student":"bookworm"' in one[VIEWER][-1]
    assert '"student":"bookworm"' not in one[None][-1]
    assert any('"chances":[[false,"1/3"],[true,"2/3"]]' in text for text in one[VIEWER])


@pytest.mark.parametrize("remembered", [False, True])
def test_undo_does_not_tell_whether_a_rival_knew_the_card(client, monkeypatch, remembered):
    room = Classroom(students=(), game=GAME, hand=["parrot"])
    if remembered:
        room.state.memories[1].saw_take(0, room.cards["parrot"], len(room.state.hands))
    monkeypatch.setattr(Mentor, "start", lambda *_: room.state)
    table = Table(client, "mentor")
    table.act(0, {"type": "assistant", "card": "parrot"})
    assert table.look(0)["may_undo"] is False
