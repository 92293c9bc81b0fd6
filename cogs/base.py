"""What the cogs share: the way to the runner, and the options that several of them take."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated, Concatenate, Literal, ParamSpec, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Croupier
from bot.session import Session
from bot.store.tables import Tables
from rules.characters import lookup
from rules.dice import rolling
from rules.engine.messages import Audience
from rules.engine.refusal import Refusal

P = ParamSpec("P")
Interaction: TypeAlias = discord.Interaction[Croupier]

_MOST_CHOICES = 25
_CHOICE_LIMIT = 100
log = logging.getLogger(__name__)


class Cog(commands.Cog):
    """Define one in any module of this package, and it is loaded.

    A command's docstring is its description, and `Args` describes its options.
    """

    @staticmethod
    async def run(
        interaction: Interaction,
        action: Callable[Concatenate[Session, P], Awaitable[None] | None],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        await Cog.run_at(None, interaction, action, *args, **kwargs)

    @staticmethod
    async def run_at(
        table_id: int | None,
        interaction: Interaction,
        action: Callable[Concatenate[Session, P], Awaitable[None] | None],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Like `run`, for the rare command that is not about the table where it is given."""
        runner = interaction.client.runner
        await runner.run(interaction, lambda ctx: action(ctx, *args, **kwargs), table_id)


class Lookup(app_commands.Transformer[Croupier]):
    """A text option that autocompletes. Users can still submit anything."""

    def __init__(self, find: Callable[[Tables, Interaction, str], Awaitable[Sequence[str]]]):
        self._find = find

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: Interaction, value: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        try:
            found = await self._find(interaction.client.runner.tables, interaction, str(value))
        except Refusal:
            found = []
        except Exception:
            # discord.py would leave the option loading for good.
            log.exception("Autocomplete failed")
            found = []
        fitting = [text for text in found if 0 < len(text) <= _CHOICE_LIMIT][:_MOST_CHOICES]
        return [app_commands.Choice(name=text, value=text) for text in fitting]


class Suggest(Lookup):
    """Completed by `function(ctx, typed, *the values of the other options named)`."""

    def __init__(self, function: Callable[..., Sequence[str]], *others: str) -> None:
        async def find(_: Tables, interaction: Interaction, typed: str) -> Sequence[str]:
            values = [getattr(interaction.namespace, name, None) for name in others]
            runner = interaction.client.runner
            return await runner.peek(interaction, lambda ctx: function(ctx, typed, *values))

        super().__init__(find)


def among(*words: str) -> Suggest:
    """Offers fixed words, and still takes anything."""
    return Suggest(lambda _, typed: [word for word in words if typed.casefold() in word.casefold()])


def audience(secret: str | None) -> Audience | None:
    return Audience(secret) if secret else None


Who = Annotated[str, Suggest(lookup.suggest_own)]
Anyone = Annotated[str, Suggest(lookup.suggest_anyone)]
Several = Annotated[str, Suggest(lookup.suggest_several)]
PoolText = Annotated[str, Suggest(rolling.suggest_pool, "who")]
Secret = Literal["me", "st", "blind"]
