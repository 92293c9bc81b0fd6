"""`/willpower`."""

from discord import app_commands

from cogs.base import Cog, Interaction, Who
from rules.characters import spending


class Willpower(Cog):
    willpower = app_commands.Group(name="willpower", description="Spend and regain Willpower")

    @willpower.command()
    async def spend(
        self,
        interaction: Interaction,
        amount: int = 1,
        reason: str = "",
        who: Who | None = None,
        force: bool = False,
    ) -> None:
        """Spend or lose Willpower

        Args:
            amount: Points; 1 unless you say
            reason: What it is for, such as a ritual or the cold
            who: The character, if not your active one
            force: ST: go past a rule's limit
        """
        await self.run(
            interaction, spending.willpower, amount, reason, who, regain=False, force=force
        )

    @willpower.command()
    async def regain(
        self, interaction: Interaction, amount: int = 1, reason: str = "", who: Who | None = None
    ) -> None:
        """Regain Willpower

        Args:
            amount: Points; 1 unless you say
            reason: What earned it
            who: The character, if not your active one
        """
        await self.run(interaction, spending.willpower, amount, reason, who, regain=True)
