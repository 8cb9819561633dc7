"""Run a script with discord.py pointed at `FakeDiscord`: `python launch.py PORT SCRIPT [ARGUMENT...]`."""

import runpy
import sys

import discord.gateway
import discord.http
import yarl

_, port, *sys.argv = sys.argv
del sys.path[0]  # The script must import the installed project, not modules from this directory.
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
runpy.run_path(sys.argv[0], run_name="__main__")
