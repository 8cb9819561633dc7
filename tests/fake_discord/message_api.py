"""The routes that write messages: interaction callbacks, webhooks and channel messages."""

import asyncio
import socket
import struct
import time
from collections import Counter, OrderedDict, deque
from typing import NamedTuple

from aiohttp import web
from msgspec import Struct, json

from tests.fake_discord import errors
from tests.fake_discord.errors import ApiError
from tests.fake_discord.messages import MessageStore
from tests.fake_discord.payloads import EPHEMERAL, build_json_response, build_message
from tests.fake_discord.rate_limits import RateLimiter

MAX_INTERACTIONS = 100_000
MAX_RECORDED_REQUESTS = 200
MAX_USER_INSTALL_FOLLOWUPS = 5
TOKEN_LIFETIME_SECONDS = 15 * 60
MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7


class Interaction(Struct, gc=False):
    channel_id: int
    clicked_message_id: int
    is_user_install: bool
    expiry_time: float
    is_acknowledged: bool = False
    original_message_id: int = 0
    followup_count: int = 0


class RecordedRequest(NamedTuple):
    route: str  # "webhook" or "channel".
    method: str
    data: dict


async def read_body(request):
    if request.method in ("GET", "DELETE"):
        return {}
    if request.content_type == "application/json":
        return json.decode(await request.read())
    return json.decode((await request.post())["payload_json"])


def reset_connection(request):
    connection = request.transport.get_extra_info("socket")
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    request.transport.abort()


class MessageApi:
    """A base of `FakeDiscord`."""

    def __init__(self, has_rate_limits):
        self.messages = MessageStore()
        self.rate_limiter = RateLimiter(has_rate_limits)
        self.pending_responses = {}  # Interaction token -> future of its first non-deferral response.
        self._interactions = OrderedDict()  # By token.
        self._user_install_channel_ids = set()
        self._posts_by_nonce = OrderedDict()

        self.can_post = True
        self.can_view = True
        self.can_use_external_apps = True  # If false, a user install's new messages are ephemeral.
        self.delay_seconds = 0  # Applies to callbacks.
        self.faults = deque()  # Injected into the next callbacks: "reset", "lost", "hang" or (status, code).
        # By (route, method), injected into the next such requests: an `asyncio.Event` to wait for,
        # the arguments of an `ApiError`, or "hang", which applies the request and never responds.
        self.route_faults = {}

        self.requests = deque(maxlen=MAX_RECORDED_REQUESTS)  # All but callbacks, on arrival.
        self.edits = deque(maxlen=MAX_RECORDED_REQUESTS)  # Callbacks that edit the clicked message.
        self.followups = deque(maxlen=MAX_RECORDED_REQUESTS)
        self.posts = asyncio.Queue(MAX_RECORDED_REQUESTS)  # None for a post without permission.
        self.error_counts = Counter()  # By HTTP status.
        self.response_count = 0
        self.deferral_count = 0
        self.request_count = 0
        self.bot_token_request_count = 0
        self.last_request_time = 0.0

    def inject_fault(self, fault, method, routes=("webhook", "channel"), count=1):
        """Apply `fault` to the next `count` requests with `method` on each of `routes`."""
        for route in routes:
            self.route_faults.setdefault((route, method), deque()).extend([fault] * count)

    def expire_tokens(self):
        for interaction in self._interactions.values():
            interaction.expiry_time = 0

    def _register_interaction(self, event):
        if event["token"] in self._interactions:
            return
        channel_id = int(event["channel_id"])
        is_user_install = "0" not in event["authorizing_integration_owners"]
        if is_user_install:
            self._user_install_channel_ids.add(channel_id)
        self._interactions[event["token"]] = Interaction(
            channel_id,
            int(event["message"]["id"]) if "message" in event else 0,
            is_user_install,
            time.monotonic() + TOKEN_LIFETIME_SECONDS,
        )
        if len(self._interactions) > MAX_INTERACTIONS:
            self._interactions.popitem(last=False)

    def _count_request(self):
        self.request_count += 1
        self.last_request_time = time.perf_counter()

    def _reject_request(self, error):
        self.error_counts[error.status] += 1
        return error.build_response()

    def _resolve_response(self, token, data):
        """Pass `data` to the sender of the interaction. Return whether it was awaiting a response."""
        self.response_count += 1
        future = self.pending_responses.pop(token, None)
        if future and not future.done():
            future.set_result(data)
        return future is not None

    def _create_reply(self, token, data):
        interaction = self._interactions[token]
        if interaction.is_user_install and not self.can_use_external_apps:
            data = data | {"flags": EPHEMERAL}
        return self.messages.create_message(interaction.channel_id, data, token)

    async def _handle_callback(self, request):
        self._count_request()
        payload = await read_body(request)
        fault = self.faults.popleft() if self.faults else None
        if self.delay_seconds:
            await asyncio.sleep(self.delay_seconds)
        if fault == "hang":
            await asyncio.Event().wait()
        if fault == "reset":
            reset_connection(request)
            return web.Response()
        token, response_type = request.match_info["token"], payload["type"]
        try:
            if isinstance(fault, tuple):
                raise ApiError(*fault)
            message = self._apply_callback(token, response_type, payload.get("data") or {})
        except ApiError as error:
            return self._reject_request(error)
        if fault == "lost":
            reset_connection(request)
        if request.query.get("with_response", "0").lower() in ("0", "false"):
            return web.Response(status=204)
        body = {
            "interaction": {"id": request.match_info["id"], "type": 2},
            "resource": {"type": response_type},
        }
        if message:
            body["interaction"] |= {
                "response_message_id": message["id"],
                "response_message_loading": response_type == DEFERRED_MESSAGE,
                "response_message_ephemeral": bool(message["flags"] & EPHEMERAL),
            }
            body["resource"]["message"] = build_message(self._interactions[token].channel_id, message)
        return build_json_response(body)

    def _apply_callback(self, token, response_type, data):
        """Return the message that the callback created or edited, if any."""
        interaction = self._interactions[token]
        if interaction.is_acknowledged:
            raise ApiError(*errors.ALREADY_ACKNOWLEDGED)
        message = None
        if response_type in (MESSAGE, DEFERRED_MESSAGE):
            message = self._create_reply(token, data)
        elif response_type == UPDATE:
            message = self.messages.edit_message(interaction.clicked_message_id, data)
            self.edits.append(message)
        interaction.is_acknowledged = True
        interaction.original_message_id = int(message["id"]) if message else interaction.clicked_message_id
        if response_type in (DEFERRED_MESSAGE, DEFERRED_UPDATE):
            self.deferral_count += 1
        else:
            self._resolve_response(token, message or data)
        return message

    async def _handle_webhook(self, request):
        return await self._handle_route(request, "webhook", self._apply_webhook_request)

    async def _handle_channel_message(self, request):
        self.bot_token_request_count += 1
        return await self._handle_route(request, "channel", self._apply_channel_request)

    async def _handle_route(self, request, route, apply_request):
        self._count_request()
        method, resource = request.method, request.match_info["resource"]
        data = await read_body(request)
        self.requests.append(RecordedRequest(route, method, data))
        faults = self.route_faults.get((route, method))
        fault = faults.popleft() if faults else None
        if isinstance(fault, asyncio.Event):
            await fault.wait()
        try:
            if isinstance(fault, tuple):
                raise ApiError(*fault)
            if route == "channel":
                self.rate_limiter.consume_request("global", None)
            bucket = f"channel-{method}" if route == "channel" else route
            headers = self.rate_limiter.consume_request(bucket, resource)
            message = apply_request(method, resource, request.match_info["rest"].rpartition("/")[2], data)
        except ApiError as error:
            return self._reject_request(error)
        if fault == "hang":
            await asyncio.Event().wait()
        if message is None:
            return web.Response(status=204, headers=headers)
        channel_id = self.messages.get_message(int(message["id"])).channel_id
        return build_json_response(build_message(channel_id, message), **headers)

    def _apply_webhook_request(self, method, token, target, data):
        interaction = self._interactions.get(token)
        if not interaction or interaction.expiry_time < time.monotonic():
            raise ApiError(*errors.INVALID_TOKEN)
        if not interaction.is_acknowledged:
            raise ApiError(*errors.UNKNOWN_WEBHOOK)
        if method == "POST":
            if interaction.is_user_install and interaction.followup_count >= MAX_USER_INSTALL_FOLLOWUPS:
                raise ApiError(*errors.TOO_MANY_FOLLOWUPS)
            interaction.followup_count += 1
            message = self._create_reply(token, data)
            if not self._resolve_response(token, message):
                self.followups.append(message)
            return message
        message_id = interaction.original_message_id if target == "@original" else int(target)
        is_original = message_id == interaction.original_message_id
        if not is_original and self.messages.get_message(message_id).token != token:
            raise ApiError(*errors.UNKNOWN_MESSAGE)
        if method == "DELETE":
            return self.messages.delete_message(message_id)
        message = self.messages.edit_message(message_id, data)
        # The bot fills a deferral with "…" before it replaces the deferral with a follow-up.
        if token in self.pending_responses and data.get("content") != "…":
            self._resolve_response(token, message)
        return message

    def _apply_channel_request(self, method, resource, target, data):
        channel_id = int(resource)
        if not self.can_view or channel_id in self._user_install_channel_ids:
            raise ApiError(*errors.MISSING_ACCESS)
        if method == "POST":
            return self._create_post(channel_id, data)
        message = self.messages.get_message(int(target))
        if message.channel_id != channel_id or message.flags & EPHEMERAL:
            raise ApiError(*errors.UNKNOWN_MESSAGE)
        if method == "DELETE":
            return self.messages.delete_message(int(target))
        return self.messages.edit_message(int(target), data)

    def _create_post(self, channel_id, data):
        if data.get("enforce_nonce") and data.get("nonce") in self._posts_by_nonce:
            return self._posts_by_nonce[data["nonce"]]
        message = self.messages.create_message(channel_id, data) if self.can_post else None
        if not self.posts.full():
            self.posts.put_nowait(message)
        if not message:
            raise ApiError(*errors.MISSING_PERMISSIONS)
        if "nonce" in data:
            self._posts_by_nonce[data["nonce"]] = message
            if len(self._posts_by_nonce) > MAX_RECORDED_REQUESTS:
                self._posts_by_nonce.popitem(last=False)
        return message
