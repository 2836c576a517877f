"""Faces for tables, reports and the Packs page. What goes in or out is plain data."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from typing_extensions import TypedDict

from kibitz.cards.card_set import Card, CardSet
from kibitz.cards.contents import Content
from kibitz.cards.gallery import Gallery
from kibitz.cards.svg import SCREEN_FONTS, as_svg, drawn_on
from kibitz.cards.typesetting import overflows
from kibitz.cards.wording import Wording
from kibitz.engine.packs import PackFiles
from kibitz.errors import NotFound
from kibitz.library.games import AnyGame, open_game
from kibitz.library.messages import DEFAULT_LANGUAGE
from kibitz.packs.card_rows import CardRow
from kibitz.packs.csv_text import squashed
from kibitz.packs.pictures import BACK, loaders_of, with_pictures
from kibitz.paper import Picture

AT_A_TABLE = "poker"
MOST_EMBEDDED = 400
EMBEDDED = "data:image/svg+xml;base64,"


class Listed(TypedDict):
    """A card of a pack. ``change`` is "new", "changed" or nothing, beside the game's own pack."""

    label: str
    name: str
    copies: int
    change: str
    overflows: bool


class ListedDeck(TypedDict):
    """``shape`` is a card's width over its height."""

    title: str
    shape: float
    cards: list[Listed]


@lru_cache(maxsize=8)
def card_set(game: AnyGame, language: str, size: str | None) -> CardSet:
    """In English, if the game has no such language."""
    return CardSet(game, game.pack_files, Wording(game, language, is_strict=False), size)


def face_index(game: AnyGame, language: str) -> dict[str, dict[str, object]]:
    """For a table, by label: each card's hue and corner; and ``back``, if the pack has its own."""
    cards = card_set(game, language, AT_A_TABLE)
    index: dict[str, dict[str, object]] = {
        card.label: {"hue": card.shades.hue, "corner": _corner(card)}
        for _, contents in cards.contents
        for card in contents
    }
    return index | ({BACK: {}} if cards.common_back() else {})


def _corner(card: Content) -> str:
    column = card.row.corner if isinstance(card.row, CardRow) else None
    return card.says.get(squashed(column or "cost"), "")


def face(
    game_id: str,
    options: Mapping[str, object],
    files: PackFiles | None,
    language: str,
    size: str | None,
    label: str,
    pictures: dict[str, bytes] | None,
) -> bytes | list[str]:
    """As SVG. If it needs pictures and ``pictures`` is None, their hashes are returned instead."""
    game = open_game(game_id, options, files)
    cards = card_set(game, language, size)
    if (card := cards.common_back() if label == BACK else cards.by_label.get(label)) is None:
        raise NotFound("no_such_card")
    gallery = _gallery(game, with_pictures(files or game.pack_files, pictures or {}))
    shown = [each for each in drawn_on(card, gallery) if isinstance(each, Picture)]
    wanted = {gallery.digests[each.name] for each in shown if not gallery.is_at_hand(each)}
    return sorted(wanted) if wanted and pictures is None else as_svg(card, gallery).encode()


def embedded_faces(game: AnyGame) -> dict[str, str]:
    """For a page that can fetch nothing: the ``data:`` address of each, by label."""
    cards, gallery = card_set(game, DEFAULT_LANGUAGE, AT_A_TABLE), _gallery(game, game.pack_files)
    faces = [*cards.by_label.values()][:MOST_EMBEDDED] if cards.contents else []
    drawn = {it.label: as_svg(it, gallery) for it in filter(None, [*faces, cards.common_back()])}
    return {label: EMBEDDED + b64encode(svg.encode()).decode() for label, svg in drawn.items()}


def list_cards(
    game_id: str, files: PackFiles | None, language: str, size: str | None
) -> list[ListedDeck]:
    """All that would be printed."""
    cards, own = (card_set(open_game(game_id, pack=each), language, size) for each in (files, None))

    def listed(card: Card) -> Listed:
        was = own.by_label.get(card.label)
        is_same = was and _looks(was, own.gallery) == _looks(card, cards.gallery)
        return Listed(
            label=card.label,
            name=card.name,
            copies=card.copies,
            change="" if is_same else "changed" if was else "new",
            overflows=overflows(card.front, SCREEN_FONTS, cards.gallery),
        )

    return [
        ListedDeck(title=it.title, shape=it.size[0] / it.size[1], cards=[*map(listed, it.cards)])
        for it in cards.stacks
    ]


def _looks(card: Card, gallery: Gallery) -> object:
    drawn = drawn_on(card, gallery)
    return card.copies, [
        replace(each, name=gallery.digests[each.name]) if isinstance(each, Picture) else each
        for each in drawn
    ]


def _gallery(game: AnyGame, files: PackFiles) -> Gallery:
    """With the game's own pictures at hand too."""
    gallery = Gallery(files, game.folder() / "web" / "art")
    if gallery.digests:
        gallery.loaders = {**loaders_of(open_game(game.id).pack_files), **gallery.loaders}
    return gallery
