"""The HTTP server, the application's routes and the bot's process."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web

from tests.fake_discord.events import EventBuilder
from tests.fake_discord.gateway import Gateway
from tests.fake_discord.message_api import MessageApi
from tests.fake_discord.payloads import BOT_USER, TOKEN, build_json_response, generate_id

EDGEWISE_SCRIPT = Path(sys.executable).with_name("edgewise")
LAUNCH_SCRIPT = Path(__file__).parents[1] / "launch.py"
INSTALL_CONFIG = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}


async def wait_until(predicate, timeout_seconds=10):
    async with asyncio.timeout(timeout_seconds):
        while not predicate():
            await asyncio.sleep(0.01)


class FakeDiscord(EventBuilder, Gateway, MessageApi):
    def __init__(self, shard_count=1, has_rate_limits=True):
        Gateway.__init__(self, shard_count)
        MessageApi.__init__(self, has_rate_limits)
        self.sync_count = 0
        self.commands = []
        self.files = {}
        self.emoji = []
        self.login_fault = None
        self.downloads_enabled = asyncio.Event()
        self.downloads_enabled.set()

    async def __aenter__(self):
        app = web.Application(client_max_size=2**25)
        app.router.add_post("/api/v10/interactions/{id}/{token}/callback", self._handle_callback)
        app.router.add_route("*", "/api/v10/webhooks/{app}/{resource}{rest:.*}", self._handle_webhook)
        app.router.add_route(
            "*", "/api/v10/channels/{resource}/messages{rest:.*}", self._handle_channel_message
        )
        app.router.add_route("*", "/api/v10/{path:.*}", self._handle_rest_request)
        app.router.add_get("/files/{id}", self._serve_file)
        app.router.add_get("/gateway", self._serve_gateway)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    async def spawn_bot(
        self, working_directory, *arguments, script=EDGEWISE_SCRIPT, python=sys.executable, token=TOKEN
    ):
        """Start a bot process in `working_directory`, appending its output to log.txt there."""
        self.ready.clear()
        self.sockets.clear()
        environment = {
            name: value
            for name, value in os.environ.items()
            if name not in ("DISCORD_TOKEN", "DATABASE_PATH")
        } | ({"DISCORD_TOKEN": token} if token else {})
        argv = [*map(str, (LAUNCH_SCRIPT, self.port, script, *arguments))]
        return await self._start_process(
            python, argv, working_directory, environment, working_directory / "log.txt"
        )

    async def _start_process(self, python, argv, working_directory, environment, log_path):
        with log_path.open("ab") as log_file:
            return await asyncio.create_subprocess_exec(
                python, *argv, cwd=working_directory, env=environment, stdout=log_file, stderr=log_file
            )

    @asynccontextmanager
    async def run_bot(self, working_directory, **options):
        process = await self.spawn_bot(working_directory, **options)
        try:
            await asyncio.wait_for(self.ready.wait(), 60)
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()

    def send_interaction(self, event):
        """Return an awaitable that dispatches `event` and returns the response's message data."""
        if event["token"] not in self.pending_responses:
            self.pending_responses[event["token"]] = asyncio.get_running_loop().create_future()
        return self._deliver_interaction(event, self.pending_responses[event["token"]])

    async def _deliver_interaction(self, event, response_future):
        await self.dispatch_event(
            self.get_shard_id(int(event.get("guild_id", 0))), "INTERACTION_CREATE", event
        )
        return await response_future

    async def run_command(self, channel_id, command, /, **options):
        return await self.send_interaction(self.build_command_event(channel_id, command, **options))

    async def dispatch_event(self, shard, name, data):
        if name == "INTERACTION_CREATE":
            self._register_interaction(data)
        await super().dispatch_event(shard, name, data)

    async def _serve_file(self, request):
        await self.downloads_enabled.wait()
        return web.Response(body=self.files[request.match_info["id"]])

    async def _handle_rest_request(self, request):
        path = request.match_info["path"]
        if self.login_fault:
            return web.Response(status=self.login_fault, text="Slow down")
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return build_json_response({"code": 0, "message": "401: Unauthorized"}, 401)
        if path.endswith("commands"):
            if request.method == "PUT":
                self.sync_count += 1
                self.commands = [
                    {"id": "1", "application_id": "1", "name": command["name"], "description": ""}
                    for command in await request.json()
                ]
            return build_json_response(self.commands)
        if path.endswith("emojis"):
            if request.method == "GET":
                return build_json_response({"items": self.emoji})
            self.emoji.append({"id": str(generate_id()), "name": (await request.json())["name"]})
            return build_json_response(self.emoji[-1])
        if path == "gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return build_json_response(
                {
                    "url": f"ws://127.0.0.1:{self.port}/gateway",
                    "shards": self.shard_count,
                    "session_start_limit": limit,
                }
            )
        application = {
            "name": "Edgewise",
            "description": "",
            "icon": None,
            "owner": BOT_USER,
            "verify_key": "",
            "flags": 0,
            "integration_types_config": {"0": INSTALL_CONFIG, "1": INSTALL_CONFIG},
        }
        return build_json_response(
            BOT_USER | application | {"bot_public": False, "bot_require_code_grant": False}
        )
