"""What the Packs page hands out, for a worker process: all that goes in or out is plain data."""

import io
from urllib.parse import quote
from zipfile import ZipFile

from kibitz.cards.wording import Wording
from kibitz.engine.secrecy.marks import has_marks
from kibitz.errors import InputError, NotFound
from kibitz.kit.print_orders import Order
from kibitz.kit.printing.book import as_book
from kibitz.kit.printing.edition import Edition
from kibitz.kit.printing.pictures import picture_files
from kibitz.kit.printing.tabletop import sheet_files, sheets_of, tabletop_files
from kibitz.library.games import AnyGame, open_game
from kibitz.packs.pictures import release_pictures, with_pictures

MOST_FACES = 500


def download(order: Order) -> bytes:
    """A PDF, a zip, or one of Tabletop Simulator's sheets."""
    pack = order.files and with_pictures(order.files, order.pictures)
    try:
        return _made(order, open_game(order.game, pack=pack))
    finally:
        release_pictures(pack)


def _made(order: Order, game: AnyGame) -> bytes:
    edition = Edition(game, Wording(game, order.language, is_strict=False).language, order.size)
    if sum(len(stack.cards) for stack in edition.cards.stacks) > MOST_FACES:
        problem = (
            f"A server prints at most {MOST_FACES} different cards. For more, run kibitz print."
        )
        raise InputError("too_large", problem)
    if order.form == "pdf":
        return as_book(edition, order.paper)
    if order.form == "sheet":
        sheets = [it for it in sheets_of(edition) if order.name in (it.face_file, it.back_file)]
        if not sheets:
            raise NotFound("no_such_card")
        return dict(sheet_files(edition, sheets[:1]))[order.name]
    if order.form == "png":
        files = picture_files(edition, order.bleed)
    else:
        # The address has the pack's id, with which any player could read its hidden values.
        address = "*" if order.files and has_marks(game.pack_type) else order.name
        files = tabletop_files(edition, lambda name: address.replace("*", quote(name)))
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files:
            archive.writestr(name, content)
    return data.getvalue()
