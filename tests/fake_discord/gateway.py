"""The gateway: sessions, shards and event dispatch."""

import asyncio
from compression.zstd import ZstdCompressor

from aiohttp import web
from msgspec import json

from tests.fake_discord.payloads import APPLICATION_ID, BOT_USER, GUILD_ID, build_channel


class GatewaySocket(web.WebSocketResponse):
    def __init__(self, is_compressed):
        super().__init__(compress=False)
        self._zstd_stream = ZstdCompressor(level=1) if is_compressed else None

    def send_payload(self, payload):
        frame = json.encode(payload)
        if self._zstd_stream is None:
            return self.send_frame(frame, web.WSMsgType.TEXT)
        return self.send_bytes(self._zstd_stream.compress(frame, ZstdCompressor.FLUSH_BLOCK))


class Gateway:
    """A base of `FakeDiscord`, which provides `port`."""

    def __init__(self, shard_count):
        self.shard_count = shard_count
        self.guild_ids = [GUILD_ID + (shard << 22) for shard in range(shard_count)]
        self.guild_ids.sort(key=self.get_shard_id)
        self.sockets = {}
        self.sequence = 0
        self.resume_count = 0
        self.ready = asyncio.Event()

    def get_shard_id(self, guild_id):
        return (guild_id >> 22) % self.shard_count

    async def dispatch_event(self, shard, name, data):
        self.sequence += 1
        await self.sockets[shard].send_payload({"op": 0, "t": name, "s": self.sequence, "d": data})

    async def _serve_gateway(self, request):
        websocket = GatewaySocket(is_compressed=request.query.get("compress") == "zstd-stream")
        await websocket.prepare(request)
        await websocket.send_payload({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in websocket:
            op, data = (json.decode(frame.data)[name] for name in ("op", "d"))
            if op == 1:
                await websocket.send_payload({"op": 11})
            elif op == 2:
                await self._handle_identify(websocket, data)
            elif op == 6:
                self.resume_count += 1
                self.sockets[int(data["session_id"])] = websocket
                await self.dispatch_event(int(data["session_id"]), "RESUMED", {})
                self.ready.set()
        return websocket

    async def _handle_identify(self, websocket, data):
        shard = data.get("shard", [0])[0]
        self.intents = data["intents"]
        self.sockets[shard] = websocket
        guild_id = str(self.guild_ids[shard])
        ready_payload = {
            "user": BOT_USER,
            "session_id": str(shard),
            "shard": [shard, self.shard_count],
            "application": {"id": str(APPLICATION_ID), "flags": 0},
        }
        ready_payload |= {
            "guilds": [{"id": guild_id, "unavailable": True}],
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
        }
        self.last_ready_payload = ready_payload
        await self.dispatch_event(shard, "READY", ready_payload)
        channels = [build_channel(channel_id) for channel_id in range(1, 65)]
        await self.dispatch_event(
            shard,
            "GUILD_CREATE",
            {"id": guild_id, "name": "Server", "unavailable": False, "channels": channels},
        )
        if len(self.sockets) == self.shard_count:
            self.ready.set()
