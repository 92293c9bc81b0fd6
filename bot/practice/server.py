"""A simulated server whose members and channels appear on first use, with ids from their names."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

import discord
import simcord
from simcord.enums import ChannelType

MANAGER = "st"
DM = "dm"


def id_for(kind: str, name: str) -> int:
    """Always the same, so that a database can be opened again; and older than any made in play."""
    digest = hashlib.blake2b(f"{kind}:{name}".encode(), digest_size=7).digest()
    return (1 << 57) + int.from_bytes(digest)


class Server:
    def __init__(self, env: simcord.Env) -> None:
        self._env = env
        self.guild = env.create_guild("Practice", id=id_for("guild", "Practice"))
        self.members: dict[str, simcord.MemberActor] = {}
        self.channels: dict[str, simcord.ChannelHandle] = {}
        self._roles: dict[str, simcord.RoleHandle] = {}
        self._categories: dict[str, simcord.ChannelHandle] = {}

    def member(self, seat: str) -> simcord.MemberActor:
        if seat not in self.members:
            with self._next_id("user", seat):
                user = self._env.create_user(seat)
            roles = [self.role("Manager")] if seat == MANAGER else []
            self.members[seat] = self.guild.add_member(user, roles=roles)
            with self._next_id("dm", seat):
                self._env.backend.get_dm_channel(user.id)
        return self.members[seat]

    def role(self, name: str) -> simcord.RoleHandle:
        if name not in self._roles:
            manages = name == "Manager"
            rights = discord.Permissions(
                manage_guild=manages, manage_channels=manages, manage_threads=manages
            )
            self._roles[name] = self.guild.create_role(name, permissions=rights)
        return self._roles[name]

    def set_role(self, seat: str, name: str, *, held: bool) -> None:
        backend, ids = self._env.backend, (self.guild.id, self.member(seat).id, self.role(name).id)
        (backend.add_member_role if held else backend.remove_member_role)(*ids)

    def channel(self, path: str, category: str = "") -> simcord.ChannelHandle:
        """`alley`, or `table/cellar` for a thread."""
        if path not in self.channels and "/" in path:
            self.thread(path)
        elif path not in self.channels:
            parent = self._category(category) if category else None
            with self._next_id("channel", path):
                self.channels[path] = self.guild.create_text_channel(path, category=parent)
        return self.channels[path]

    def thread(self, path: str, private_to: list[str] | None = None) -> None:
        home, _, name = path.partition("/")
        parent, backend = self.channel(home), self._env.backend
        invited = [self.member(seat).id for seat in [MANAGER, *(private_to or [])]]
        kind = ChannelType.PUBLIC_THREAD if private_to is None else ChannelType.PRIVATE_THREAD
        with self._next_id("channel", path):
            thread = backend.create_thread(parent.id, name, invited[0], type=kind, broadcast=False)
        thread.thread_members |= dict.fromkeys([*invited, backend.bot_user.id], backend.now_iso())
        backend.announce_thread_create(thread)
        self.channels[path] = simcord.ChannelHandle(self._env, self.guild, thread)

    def where(self, channel_id: int) -> str:
        """`#table`, or `@st` for a DM."""
        for path, handle in self.channels.items():
            if handle.id == channel_id:
                return f"#{path}"
        return f"@{self.seat_of(self._env.backend.channels[channel_id].recipient_ids[0])}"

    def seat_of(self, user_id: int) -> str:
        seats = (seat for seat, member in self.members.items() if member.id == user_id)
        return next(seats, str(user_id))

    def _category(self, name: str) -> simcord.ChannelHandle:
        if name not in self._categories:
            with self._next_id("category", name):
                self._categories[name] = self.guild.create_category(name)
        return self._categories[name]

    @contextmanager
    def _next_id(self, kind: str, name: str) -> Iterator[None]:
        with patch.object(self._env.backend, "snowflake", lambda: id_for(kind, name)):
            yield
