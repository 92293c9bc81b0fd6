"""`/parry`."""

from typing import Annotated

from discord import app_commands

from cogs.base import Cog, Interaction
from cogs.options import Suggest, Who
from rules.d100.combat import parry

Blade = Annotated[str, Suggest(parry.suggest_blades, "who")]


class Parry(Cog):
    @app_commands.command(name="parry")
    async def order_parry(
        self,
        interaction: Interaction,
        split: int = 1,
        weapon: Blade | None = None,
        who: Who | None = None,
        force: bool = False,
    ) -> None:
        """Give a standing order to parry, at a d100 table

        Args:
            split: Between how many attackers to divide the skill; 0 takes the order back
            weapon: What to parry with; your last melee weapon unless you say
        """
        await self.run(interaction, parry.order, split, weapon, who, force)
