"""Answering one interaction, in time, and without ever making a private answer public."""

import asyncio
import logging
from collections.abc import Awaitable

import aiohttp
import discord

from bot.dispatch import Dispatch, Post, refusal
from bot.render import components
from bot.render.message import for_edit, for_send
from rules.engine.messages import EVERYONE, Message, View
from rules.engine.text import Text, channel

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ACKNOWLEDGED = 40060
_DONE = Post(Message().say("Done.").cut(EVERYONE), private=True)
log = logging.getLogger(__name__)


async def post_in(client: discord.Client, place: int, table_id: int, view: View) -> discord.Message:
    return await client.get_partial_messageable(place).send(**for_send(view, table_id))


class Responder:
    def __init__(self, interaction: discord.Interaction, patience: float | None) -> None:
        self._interaction = interaction
        self._deferral: asyncio.Task[None] | None = None
        self._thinking = False
        """A private "thinking" message stands, which the next follow-up would replace."""
        loop = asyncio.get_running_loop()
        self._timer = None if patience is None else loop.call_later(patience, self._run_late)

    def stand_down(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    async def send(self, dispatch: Dispatch) -> None:
        self.stand_down()
        if self._deferral is not None:
            await self._deferral
        interaction, posts = self._interaction, list(dispatch.posts)
        elsewhere = [
            (at, view) for at, view in dispatch.announcements if at != interaction.channel_id
        ]
        here = [
            Post(view, False) for at, view in dispatch.announcements if at == interaction.channel_id
        ]
        # After a private answer, a public follow-up would show that a command was used.
        if any(post.private for post in posts):
            elsewhere += [(interaction.channel_id or 0, post.view) for post in here]
        else:
            posts += here
        edited = await self._edit_source(dispatch) or await self._show_form(dispatch)
        for post in posts or ([] if edited else [_DONE]):
            await self._post(post, dispatch.table_id)
        for place, view in elsewhere:
            if not await self._post_in(place, dispatch.table_id, view):
                warning: Text = ["That is saved, but I could not post in ", channel(place), "."]
                await self._post(refusal(warning).posts[0], dispatch.table_id)
        if self._thinking:
            self._thinking = False
            await self._attempt(interaction.delete_original_response())

    def _run_late(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Always in private: a follow-up takes its visibility from the deferral.
        on_message = self._interaction.message is not None
        deferring = self._interaction.response.defer(ephemeral=True, thinking=not on_message)
        self._thinking = await self._attempt(deferring) and not on_message

    async def _edit_source(self, dispatch: Dispatch) -> bool:
        interaction = self._interaction
        if interaction.message is None or not (dispatch.update or dispatch.spent_route):
            return False
        if dispatch.update is not None:
            edit = for_edit(dispatch.update, dispatch.table_id)
        else:
            remaining = components.without(interaction.message, dispatch.spent_route)
            edit = {"view": remaining, "allowed_mentions": discord.AllowedMentions.none()}
        if interaction.response.is_done():
            return await self._attempt(interaction.edit_original_response(**edit))
        return await self._attempt(interaction.response.edit_message(**edit))

    async def _show_form(self, dispatch: Dispatch) -> bool:
        if dispatch.form is None:
            return False
        if self._interaction.response.is_done():
            await self._post(refusal("I was too slow to open the form. Try again.").posts[0], 0)
            return True
        modal = components.modal(dispatch.form, dispatch.table_id)
        return await self._attempt(self._interaction.response.send_modal(modal))

    async def _post(self, post: Post, table_id: int) -> None:
        interaction = self._interaction
        if post.private or not self._thinking:
            message = for_send(post.view, table_id)
            # A DM is private as it is, and there the message should stay.
            message["ephemeral"] = post.private and interaction.guild_id is not None
            self._thinking = False
            try:
                if interaction.response.is_done():
                    await interaction.followup.send(**message)
                else:
                    await interaction.response.send_message(**message)
            except SEND_ERRORS as error:
                log.warning("Could not answer an interaction: %s", describe(error))
                if post.private or getattr(error, "code", 0) == _ALREADY_ACKNOWLEDGED:
                    return
            else:
                return
        if (
            not await self._post_in(interaction.channel_id or 0, table_id, post.view)
            and self._thinking
        ):
            await self._post(Post(post.view, private=True), table_id)

    async def _post_in(self, place: int, table_id: int, view: View) -> bool:
        return await self._attempt(post_in(self._interaction.client, place, table_id, view))

    @staticmethod
    async def _attempt(sending: Awaitable[object]) -> bool:
        try:
            await sending
        except SEND_ERRORS as error:
            log.warning("Could not send: %s", describe(error))
            return False
        return True


def describe(error: Exception) -> str:
    """Enough for a log. An error's own text can quote a message, or a URL with a token in it."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
