"""Command registration, for applications with and without a user install."""

import pytest
from msgspec import json

from tests.fake_discord import build_json_response
from tests.fake_discord.forking import ForkingDiscord

GUILD_INSTALL, USER_INSTALL = 0, 1


class ConfigurableDiscord(ForkingDiscord):
    installs = ()
    sync_error_status = None
    registered_scopes = None  # The distinct (installs, contexts) of the last sync's commands.

    async def _handle_rest_request(self, request):
        path = request.match_info["path"]
        if request.method == "PUT" and path.endswith("commands"):
            if self.sync_error_status:
                return build_json_response({"code": 50035, "message": "Bad body"}, self.sync_error_status)
            self.registered_scopes = {
                (tuple(command["integration_types"]), tuple(command["contexts"]))
                for command in await request.json()
            }
        response = await super()._handle_rest_request(request)
        if not path.endswith("applications/@me"):
            return response
        config = {str(install): {} for install in self.installs}
        return build_json_response(json.decode(response.body) | {"integration_types_config": config})


@pytest.fixture
async def discord():
    async with ConfigurableDiscord() as discord:
        yield discord


async def test_commands_are_synced_again_only_when_installs_change(discord, tmp_path):
    for installs, expected_scope, expected_sync_count in [
        ([GUILD_INSTALL], ((0,), (0, 1)), 1),
        ([], ((0,), (0, 1)), 1),
        ([GUILD_INSTALL, USER_INSTALL], ((0, 1), (0, 1, 2)), 2),
        ([USER_INSTALL], ((1,), (0, 1, 2)), 3),
    ]:
        discord.installs = installs
        async with discord.run_bot(tmp_path):
            assert discord.registered_scopes == {expected_scope}
            assert discord.sync_count == expected_sync_count


async def test_failed_sync_logs_cause_and_remedy_and_is_retried_at_next_start(discord, tmp_path):
    discord.sync_error_status = 400
    async with discord.run_bot(tmp_path):
        log_text = (tmp_path / "log.txt").read_text()
        assert "50035" in log_text and "Installation page" in log_text
    discord.sync_error_status = None
    async with discord.run_bot(tmp_path):
        assert discord.sync_count == 1
