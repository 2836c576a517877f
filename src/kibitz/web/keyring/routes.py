"""``/api/keyring``. The key is in a cookie that no script can read, and no other site can send."""

import re
from contextlib import suppress
from typing import Annotated, Any

from fastapi import Request, Response
from pydantic import BaseModel, Field, StringConstraints

from kibitz.errors import Forbidden, Unauthorised
from kibitz.tables.seating import new_token
from kibitz.web import bodies
from kibitz.web.clients import CLIENT
from kibitz.web.keyring import table_tokens
from kibitz.web.keyring.store import Keyring, KeyringStore
from kibitz.web.problems import Json
from kibitz.web.routing import hall_of, json_router

COOKIE = "kibitz-keyring"
COOKIE_SECONDS = 400 * 24 * 3600
"""The most that browsers allow. Each visit starts it again."""
KEY = re.compile(r"[\w-]{32}", re.ASCII)

router = json_router("/api/keyring", "keyring")


class Contents(BaseModel):
    """``replaced`` is true once, on a device whose key has been replaced on another."""

    items: dict[str, Any]
    replaced: bool


class Changes(bodies.Body):
    """Items to keep, by name. Null removes one."""

    changes: dict[Annotated[str, StringConstraints(pattern=r"^[ -~]{1,200}$")], Any]


class Key(bodies.Body):
    """It opens the keyring on any device."""

    key: str = Field(max_length=100)


def key_in(request: Request) -> str | None:
    """The key that came with a request from one of our own pages."""
    if request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
        raise Forbidden("bad_origin")
    key = request.cookies.get(COOKIE, "")
    return key if KEY.fullmatch(key) else None


@router.get("", response_model=Contents)
async def contents(request: Request) -> Response:
    """What the cookie's keyring holds. With no cookie, it sets one for an empty keyring."""
    key, keyring, replaced = key_in(request), None, False
    try:
        keyring = await _open(request, key) if key else None
    except Unauthorised:
        key, replaced = None, True
    answer = Json({"items": keyring.items if keyring else {}, "replaced": replaced})
    return _with_cookie(answer, key or new_token(), request)


@router.post("", status_code=204)
async def change(body: Changes, request: Request) -> None:
    """Keep some items, or remove them."""
    CLIENT.get().kept_bytes.check(0)
    CLIENT.get().kept_bytes.spend(len(await request.body()) + 200 * (1 + len(body.changes)))
    await _store(request).change(_key(request), body.changes)


@router.post("/link")
async def link(request: Request) -> Key:
    """The key, for the link that brings the keyring to another device."""
    await _store(request).id_of(_key(request))
    return Key(key=_key(request))


@router.post("/replace", status_code=204)
async def replace_key(request: Request) -> Response:
    """Set a new key. Its first use shuts out the old one, and renews the seats' tokens."""
    await _store(request).id_of(_key(request))
    keyring, key = await _open(request, _key(request)), new_token()
    if keyring:
        await _store(request).add_replacement(keyring, key)
    return _with_cookie(Response(status_code=204), key, request)


@router.post("/adopt", status_code=204)
async def adopt(body: Key, request: Request) -> Response:
    """Use that key from now on. What the cookie's keyring holds is added to its keyring."""
    wanted = await _open(request, body.key) if KEY.fullmatch(body.key) else None
    if wanted is None:
        raise Unauthorised("bad_link")
    own, key = None, key_in(request)
    with suppress(Unauthorised):
        own = await _open(request, key) if key else None
    if own and own.id != wanted.id:
        changes = table_tokens.added_to(wanted.items, own.items)
        await _store(request).change(wanted.key, changes, with_rolls_of=own.id)
    return _with_cookie(Response(status_code=204), wanted.key, request)


async def _open(request: Request, key: str) -> Keyring | None:
    store = _store(request)
    keyring = await store.open(key)
    if keyring and keyring.is_new:
        await store.retire_other_keys(keyring, await table_tokens.renew(hall_of(request), keyring))
        return await store.open(key)
    return keyring


def _store(request: Request) -> KeyringStore:
    return KeyringStore(hall_of(request).store)


def _key(request: Request) -> str:
    if key := key_in(request):
        return key
    raise Unauthorised("no_cookie")


def _with_cookie(response: Response, key: str, request: Request) -> Response:
    public_url = request.app.state.hosting.public_url or ""
    is_secure = request.url.scheme == "https" or public_url == f"https://{request.url.netloc}"
    response.set_cookie(
        COOKIE, key, COOKIE_SECONDS, path="/api", secure=is_secure, httponly=True, samesite="strict"
    )
    return response
