"""The simulator's preview page, fitted to be one of the demo's two panes.

It expects to be the only page and to stand alone, so this reaches into it. That is why the
simulator's version is pinned, and why a test drives the demo in a browser.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any
from unittest.mock import patch

import simcord
from aiohttp import web
from simcord.preview._markdown import _FIELD_POLICIES

from bot.practice.table import PracticeTable

_ADDITIONS = {"/preview.css": "pane.css", "/app.js": "pane.js"}


@asynccontextmanager
async def pane(
    table: PracticeTable, channel: simcord.ChannelHandle, viewers: list[Any], frame: str
) -> AsyncIterator["simcord.Preview"]:
    """A page that the origin `frame`, and no other, may embed."""
    env: Any = table.env
    env._preview = None
    preview = env.preview(channel, viewers=viewers, layout="channel")
    server, static = preview._server, preview._server._static
    server._SECURITY_HEADERS = {
        name: value.replace("frame-ancestors 'none'", f"frame-ancestors {frame}")
        for name, value in server._SECURITY_HEADERS.items()
        if name != "X-Frame-Options"
    }

    async def extended(request: web.Request) -> Any:
        response: Any = await static(request)
        if request.path in _ADDITIONS:
            response.body += files(__package__).joinpath(_ADDITIONS[request.path]).read_bytes()
        return response

    server._static = extended
    # Discord draws small print and mentions in an embed's description; the simulator does not.
    with patch.dict(_FIELD_POLICIES, embed_description=_FIELD_POLICIES["message"]):
        async with preview:
            yield preview
