"""`/xp` and `/downtime`."""

from typing import Annotated

from discord import app_commands

from cogs.base import Cog, Interaction, Several, Suggest, Who
from rules.wod.chronicle import awards, downtime, experience, export, games, packs, roster, settling

Reason = Annotated[str, Suggest(awards.suggest_awards)]
Locus = Annotated[str, Suggest(packs.suggest_own_loci, "who")]
SceneName = Annotated[str, Suggest(downtime.suggest_scenes)]
Month = Annotated[str, Suggest(downtime.suggest_months)]
Logged = Annotated[str, Suggest(downtime.suggest_actions, "who")]

_who = app_commands.describe(who="The character, if not your active one")


class Experience(Cog):
    xp = app_commands.Group(name="xp", description="Experience, and attendance at games")

    @xp.command()
    @_who
    async def show(self, interaction: Interaction, who: Who | None = None) -> None:
        """See your experience, and where it came from and went"""
        await self.run(interaction, experience.show, who)

    @xp.command()
    @_who
    async def spend(
        self,
        interaction: Interaction,
        amount: int,
        on: str,
        merit: bool = False,
        who: Who | None = None,
        force: bool = False,
    ) -> None:
        """Spend experience

        Args:
            amount: What it costs
            on: What you buy, such as Brawl 3
            merit: This is your Merit purchase for the month
            force: ST: go past a rule's limit
        """
        await self.run(interaction, experience.spend, amount, on, merit, who, force)

    @xp.command()
    async def award(
        self,
        interaction: Interaction,
        who: Several,
        reason: Reason,
        amount: int | None = None,
        force: bool = False,
    ) -> None:
        """ST: award experience

        Args:
            who: Names between commas, or everyone
            reason: Standing awards such as dangerous scene, or with an amount any reason
            amount: Leave this out for a standing award
            force: Give the same award a second time
        """
        await self.run(interaction, awards.award, who, reason, amount, force)

    @xp.command()
    async def correct(
        self, interaction: Interaction, who: Several, amount: int, reason: str
    ) -> None:
        """ST: put a mistake in the ledger right

        Args:
            who: Names between commas, or everyone
            amount: To add, or such as -2 to take away
            reason: What was wrong
        """
        await self.run(interaction, experience.correct, who, amount, reason)

    @xp.command(name="open")
    async def open_game(self, interaction: Interaction, name: str | None = None) -> None:
        """ST: open a game, with a Check in button and everybody's starting Essence

        Args:
            name: What to call it; its date unless you say
        """
        await self.run(interaction, games.open_game, name)

    @xp.command()
    async def close(self, interaction: Interaction) -> None:
        """ST: close the game, correct its roster, and award everybody"""
        await self.run(interaction, roster.close)

    @xp.command()
    @app_commands.rename(standing="as")
    async def mark(self, interaction: Interaction, who: Several, standing: roster.Standing) -> None:
        """ST: add someone to the game's roster, or correct it

        Args:
            who: Names between commas, or everyone
            standing: What is true of them
        """
        await self.run(interaction, roster.mark, who, standing)

    @xp.command()
    async def export(self, interaction: Interaction) -> None:
        """ST: get the roster, the ledger and the downtime log as CSV"""
        await self.run(interaction, export.export)


class Downtime(Cog):
    downtime = app_commands.Group(name="downtime", description="Actions between games")

    @downtime.command()
    @_who
    async def submit(
        self,
        interaction: Interaction,
        action: str = "",
        locus: Locus | None = None,
        scene: SceneName | None = None,
        who: Who | None = None,
    ) -> None:
        """Log one of this month's actions, for the STs alone to read

        Args:
            action: What you do
            locus: Spend it at this locus of your pack's
            scene: Spend it preparing for this scene
        """
        await self.run(interaction, downtime.submit, action, locus, scene, who)

    @downtime.command(name="list")
    async def list_actions(
        self, interaction: Interaction, who: Who | None = None, month: Month | None = None
    ) -> None:
        """See this month's actions: yours, or for an ST everybody's

        Args:
            who: One character's, in full
            month: An earlier month
        """
        await self.run(interaction, downtime.list_actions, who, month)

    @downtime.command()
    @_who
    async def remove(
        self, interaction: Interaction, action: Logged, who: Who | None = None
    ) -> None:
        """Take an action out of this month's log

        Args:
            action: The action, or its number
        """
        await self.run(interaction, downtime.remove, action, who)

    @downtime.command()
    async def due(self, interaction: Interaction, date: str) -> None:
        """ST: set the day by which this month's actions are due

        Args:
            date: Such as 31 March, or 2026-03-31
        """
        await self.run(interaction, downtime.set_due, date)

    @downtime.command()
    async def award(self, interaction: Interaction) -> None:
        """ST: award experience to everybody whose actions were in on time"""
        await self.run(interaction, settling.award)
