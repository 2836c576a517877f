"""Just enough of Discord's HTTP API and gateway, on loopback, for the real client."""

import asyncio
import itertools
import json
import sys
from contextlib import asynccontextmanager

from aiohttp import web

from support.server import environment

TOKEN = "a.made-up.token"
SERVER, CHANNEL, APPLICATION = "100", "200", "300"
BOT = {"id": APPLICATION, "username": "Kibitz", "discriminator": "0", "avatar": None, "bot": True}
ANA = {"id": "400", "username": "Ana", "discriminator": "0", "avatar": None}
MEMBER = {"roles": [], "flags": 0, "joined_at": "2026-01-01T00:00:00+00:00"}
EVERYONE = {"id": SERVER, "name": "@everyone", "permissions": str(1 << 10 | 1 << 11 | 1 << 14)}
ARENA = {"id": CHANNEL, "type": 0, "name": "arena", "position": 0, "permission_overwrites": []}
GUILD = {
    "id": SERVER,
    "name": "Home",
    "owner_id": "1",
    "preferred_locale": "en-US",
    "roles": [EVERYONE],
    "channels": [ARENA],
    "members": [{"user": BOT, **MEMBER}],
}
HELLO, IDENTIFY, RESUME, HEARTBEAT, HEARTBEAT_ACK, INVALID_SESSION = 10, 2, 6, 1, 11, 9

REDIRECTED = """
import sys, yarl, discord.gateway, discord.http, kibitz.cli
port = int(sys.argv.pop(1))
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
kibitz.cli.main()
"""
"""The command line, with both of the client's addresses pointed at the fake."""


def answer(data, status=200, **headers):
    """discord.py wants the content type with no charset."""
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


class FakeDiscord:
    def __init__(self):
        self.ids = itertools.count(1 << 60)
        self.sequence = itertools.count(1)
        self.commands, self.greetings = [], []
        self.posts = asyncio.Queue()
        self.connections = asyncio.Queue()
        self.throttle_next_post = False
        self.throttled = 0
        self.allows_intent = True
        self.outages = 0
        self.logins = 0

    def application(self):
        app = web.Application()
        app.router.add_get("/gateway", self.gateway)
        app.router.add_get("/api/users/@me", self.login)
        app.router.add_get("/api/oauth2/applications/@me", self.about)
        app.router.add_put(f"/api/applications/{APPLICATION}/commands", self.declare)
        app.router.add_post(f"/api/channels/{CHANNEL}/messages", self.post)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self.acknowledge)
        app.router.add_patch(f"/api/webhooks/{APPLICATION}/{{token}}/messages/@original", self.post)
        return app

    async def login(self, request):
        self.logins += 1
        if self.logins <= self.outages:
            return answer({"message": "Unavailable"}, 503)
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return answer({"message": "401: Unauthorized", "code": 0}, 401)
        return answer(BOT)

    async def about(self, request):
        about = {"name": "Kibitz", "description": "", "icon": None, "owner": ANA, "verify_key": ""}
        flags = {"bot_public": False, "bot_require_code_grant": False}
        return answer({"id": APPLICATION, **about, **flags})

    async def declare(self, request):
        self.commands = await request.json()
        return answer([])

    async def acknowledge(self, request):
        self.deferral = await request.json()
        return answer({"interaction": {"id": request.match_info["id"], "type": 2}})

    async def post(self, request):
        if self.throttle_next_post:
            self.throttle_next_post = False
            self.throttled += 1
            limit = {"message": "You are being rate limited.", "retry_after": 0.05, "global": False}
            return answer(limit, 429, Via="1.1 google")
        body = await request.json()
        self.posts.put_nowait(body)
        return answer(self.message(BOT, body.get("content") or ""))

    def message(self, author, content):
        lists = dict.fromkeys(["attachments", "embeds", "mentions", "mention_roles"], ())
        return {
            "id": str(next(self.ids)),
            "channel_id": CHANNEL,
            "guild_id": SERVER,
            "type": 0,
            "author": author,
            "member": MEMBER,
            "content": content,
            "edited_timestamp": None,
            "pinned": False,
            "tts": False,
            "mention_everyone": False,
            **lists,
        }

    def interaction(self, command, subcommand):
        data = {"id": "1", "type": 1, "name": command, "options": [{"type": 1, "name": subcommand}]}
        return {
            "id": str(next(self.ids)),
            "application_id": APPLICATION,
            "type": 2,
            "data": data,
            "token": "once",
            "version": 1,
            "guild_id": SERVER,
            "channel": ARENA,
            "member": {"user": ANA, **MEMBER, "permissions": "0"},
            "app_permissions": EVERYONE["permissions"],
            "attachment_size_limit": 1,
        }

    async def dispatch(self, event, data):
        await self.socket.send_json({"op": 0, "t": event, "s": next(self.sequence), "d": data})

    async def gateway(self, request):
        socket = self.socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            said = frame.json()
            if said["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif said["op"] == IDENTIFY and not self.allows_intent:
                await socket.close(code=4014)
            elif said["op"] in (IDENTIFY, RESUME):
                await self.admit(said)
        return socket

    async def admit(self, said):
        if said["op"] == RESUME:
            await self.dispatch("RESUMED", {})
        else:
            session = {
                "session_id": "s",
                "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            }
            guilds = [{"id": SERVER, "unavailable": True}]
            await self.dispatch("READY", {"user": BOT, "guilds": guilds, **session})
            await self.dispatch("GUILD_CREATE", GUILD)
        self.connections.put_nowait(said)

    @asynccontextmanager
    async def kibitz(self, *flags, token=TOKEN):
        """``kibitz discord`` in a process of its own, which knows only this fake."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", REDIRECTED, str(self.port), "discord", *map(str, flags)),
            env=environment() | {"KIBITZ_DISCORD_TOKEN": token},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()


@asynccontextmanager
async def fake_discord():
    fake = FakeDiscord()
    runner = web.AppRunner(fake.application(), shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    fake.port = runner.addresses[0][1]
    try:
        async with asyncio.timeout(120):  # only keeps a failure from hanging
            yield fake
    finally:
        await runner.cleanup()
