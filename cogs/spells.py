"""`/cast`."""

from typing import Annotated

from discord import app_commands

from cogs.base import Cog, Interaction
from cogs.options import Secret, Several, Suggest, Who, audience
from rules.d20.spells import casting
from rules.language.usables import PowerRequest

Spell = Annotated[str, Suggest(casting.suggest_spells, "who")]


class Spells(Cog):
    @app_commands.command()
    async def cast(
        self,
        interaction: Interaction,
        spell: Spell,
        targets: Several | None = None,
        who: Who | None = None,
        amount: int | None = None,
        modifier: int = 0,
        secret: Secret | None = None,
        force: bool = False,
    ) -> None:
        """Cast a spell: its slot, its damage, each target's save and its effects

        Args:
            spell: The spell
            targets: Whom it reaches; commas between several
            amount: How much, where the spell lets you choose
            modifier: Added to its attack roll
        """
        request = PowerRequest(targets, modifier=modifier, amount=amount)
        await self.run(interaction, casting.cast, spell, request, who, audience(secret), force)
