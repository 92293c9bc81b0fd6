"""`/willpower`, `/sanity` and `/parry`."""

from typing import Annotated

from discord import app_commands

from cogs.base import Cog, Interaction, Secret, Several, Suggest, Who, among, audience
from rules.characters import spending
from rules.d100.combat import parry
from rules.d100.sanity import losses, projection
from rules.d100.willpower import pushing, sleep

Loss = Annotated[str, among("0/1", "0/1d4", "1/1d4", "0/1d6", "1/1d6", "1/1d8", "1d4/1d10")]
Bond = Annotated[str, Suggest(projection.suggest_bonds, "who")]
Blade = Annotated[str, Suggest(parry.suggest_blades, "who")]


class Willpower(Cog):
    willpower = app_commands.Group(name="willpower", description="Spend and regain Willpower")
    sanity = app_commands.Group(name="sanity", description="SAN rolls and insanity")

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

    @willpower.command()
    async def push(self, interaction: Interaction, who: Who | None = None) -> None:
        """Buy your last failed d100 test, at 1 WP for each 5%

        Args:
            who: The character, if not your active one
        """
        await self.run(interaction, pushing.push, who)

    @willpower.command(name="sleep")
    async def pass_night(
        self, interaction: Interaction, night: sleep.Night = "full", who: Several | None = None
    ) -> None:
        """Pass a night at a d100 table: sleep returns 1d6 WP

        Args:
            night: full: regain 1d6. sleepless: regain none. exhausting: lose 1d6, and be exhausted
            who: The character, if not your active one; an ST can list several, or everyone
        """
        await self.run(interaction, sleep.sleep, night, who)

    @sanity.command()
    async def roll(
        self,
        interaction: Interaction,
        loss: Loss,
        who: Several | None = None,
        modifier: int = 0,
        secret: Secret | None = None,
    ) -> None:
        """Roll SAN and take the loss

        Args:
            loss: On a success and on a failure, such as 1/1d6
            who: The character, if not your active one; an ST can list several, or everyone
            modifier: Percent added to the roll
            secret: me: only you. st: you and the Storytellers. blind: only the Storytellers
        """
        await self.run(interaction, losses.roll, loss, who, modifier, audience(secret))

    @sanity.command()
    async def reveal(self, interaction: Interaction, who: Several) -> None:
        """ST: put SAN that was lost in blind rolls on the player's sheet

        Args:
            who: The character, several between commas, or everyone
        """
        await self.run(interaction, losses.reveal, who)

    @sanity.command()
    async def repress(
        self, interaction: Interaction, bond: Bond | None = None, who: Who | None = None
    ) -> None:
        """Hold off insanity or a disorder's episode: 1d4 from WP and a Bond, then a SAN test

        Args:
            bond: The Bond that pays for it
            who: The character, if not your active one
        """
        await self.run(interaction, projection.repress, bond, who)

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
            who: The character, if not your active one
            force: ST: go past a rule's limit
        """
        await self.run(interaction, parry.order, split, weapon, who, force)
