"""`/werewolf` and `/moon`."""

from typing import Annotated, Literal

from discord import app_commands

from bot.pipeline.secret_options import Secrecy
from cogs.base import ST_ONLY, Cog, Interaction
from cogs.options import Anyone, PoolText, Several, Suggest, Who, Whoever, among
from rules.time import calendar
from rules.wod.soul import degeneration
from rules.wod.werewolves import (
    auspices,
    favor,
    lunacy,
    metabolism,
    moon,
    phases,
    rage,
    shifting,
    spirits_nearby,
)
from rules.wod.werewolves.forms import BY_NAME
from rules.wod.werewolves.rage import Intent
from rules.wod.werewolves.traits import MOONS

Phase = Annotated[str, among(*MOONS.values(), moon.REAL)]
Zone = Annotated[str, Suggest(calendar.suggest_zones)]
Day = Annotated[str, among(moon.REAL)]

FormName = Annotated[str, among(*BY_NAME)]


class Werewolf(Cog):
    SECRECY = {"witnesses": Secrecy.SECRET}
    OPTIONS = {"who": "The werewolf, if not your active character"}

    werewolf = app_commands.Group(name="werewolf", description="Forms, rage and auspices")

    @werewolf.command()
    async def shift(
        self,
        interaction: Interaction,
        form: FormName,
        essence: bool = False,
        willpower: bool = False,
        who: Whoever | None = None,
        force: bool = False,
    ) -> None:
        """Change form

        Args:
            form: Hishu, Dalu, Gauru, Urshul or Urhan
            essence: Spend 1 Essence and skip the roll
        """
        await self.run_each(
            interaction,
            who,
            lambda ctx, one: shifting.shift(
                ctx, form, one, essence=essence, willpower=willpower, force=force
            ),
        )

    @werewolf.command()
    async def rage(
        self,
        interaction: Interaction,
        action: Intent = "resist",
        modifier: int = 0,
        willpower: bool = False,
        who: Whoever | None = None,
        force: bool = False,
    ) -> None:
        """Roll against Death Rage

        Args:
            action: Resist unless you say; only an ST can end a rage
        """
        await self.run_each(
            interaction,
            who,
            lambda ctx, one: rage.rage(ctx, action, modifier, willpower, one, force),
        )

    @werewolf.command()
    async def lunacy(
        self,
        interaction: Interaction,
        witnesses: Several | None = None,
        willpower: int | None = None,
        form: FormName | None = None,
        modifier: int = 0,
        who: Who | None = None,
    ) -> None:
        """See how humans take the sight of a werewolf; in a scene it happens by itself

        Args:
            witnesses: Who sees it, between commas
            willpower: The Willpower dots of a witness who has no sheet
            form: The form seen, if not the werewolf's present one
            modifier: Added to each witness's Willpower
        """
        await self.run(interaction, lunacy.lunacy, witnesses, willpower, form, modifier, who)

    @werewolf.command()
    async def auspice(
        self,
        interaction: Interaction,
        target: Anyone | None = None,
        pool: PoolText | None = None,
        amount: int | None = None,
        who: Who | None = None,
        force: bool = False,
    ) -> None:
        """Use your auspice's gift, or with no options read what it is

        Args:
            target: Rahu: the foe to size up
            pool: Cahalith or Ithaeur: the roll to make
            amount: Cahalith: Willpower to spend. Ithaeur: dice to add
        """
        await self.run(interaction, auspices.auspice, target, pool, amount, who, force)

    @werewolf.command()
    async def sin(
        self, interaction: Interaction, level: int, modifier: int = 0, who: Whoever | None = None
    ) -> None:
        """Roll to keep Harmony after a sin

        Args:
            level: The sin's level, from 10 for the least to 1 for the worst
        """
        await self.run_each(
            interaction, who, lambda ctx, one: degeneration.sin(ctx, level, modifier, one)
        )

    @werewolf.command()
    async def suppress(
        self,
        interaction: Interaction,
        stressed: bool = False,
        who: Who | None = None,
        force: bool = False,
    ) -> None:
        """Use Metabolic Control to pass for human

        Args:
            stressed: The ST charges a point of Willpower for it
        """
        await self.run(interaction, metabolism.suppress, stressed, who, force)

    @werewolf.command()
    async def boon(
        self,
        interaction: Interaction,
        skill: Literal["athletics", "expression"],
        who: Who | None = None,
    ) -> None:
        """Pick tonight's boon of the gibbous moon

        Args:
            skill: The Skill that gains a die
        """
        await self.run(interaction, phases.pick_boon, skill, who)

    @werewolf.command()
    async def recall(
        self, interaction: Interaction, witness: Anyone, modifier: int = 0, who: Who | None = None
    ) -> None:
        """Under the new moon, roll whether someone remembers a werewolf

        Args:
            witness: Who tries to put a name to the face
            modifier: For how well they know the werewolf
        """
        await self.run(interaction, phases.recall, witness, modifier, who)

    @werewolf.command(extras=ST_ONLY)
    async def spirit(
        self, interaction: Interaction, yards: int = 1, who: Several | None = None
    ) -> None:
        """A spirit comes near; find out in secret who senses it

        Args:
            yards: How close it comes
            who: Whom it nears; the scene here, or else everyone, unless you say
        """
        await self.run(interaction, spirits_nearby.spirit, yards, who)

    @werewolf.command(extras=ST_ONLY)
    async def forgive(self, interaction: Interaction, who: Whoever) -> None:
        """Wipe a werewolf's record of losing Luna's favor

        Args:
            who: The werewolf
        """
        await self.run_each(interaction, who, lambda ctx, one: favor.forgive(ctx, one or who))

    @app_commands.command()
    async def moon(
        self,
        interaction: Interaction,
        phase: Phase | None = None,
        date: Day | None = None,
        zone: Zone | None = None,
    ) -> None:
        """See tonight's moon and what it does; an ST can set it

        Args:
            phase: ST: fix the phase, or real to follow the date again
            date: ST: the in-game date, such as 31 March 2026, or real
            zone: ST: the table's time zone, such as Europe/London
        """
        await self.run(interaction, moon.moon, phase, date, zone)
