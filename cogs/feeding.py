"""`/feed`, `/blood` and `/frenzy`."""

from discord import app_commands

from cogs.base import Anyone, Cog, Interaction, PoolText, Who
from cogs.combat import DamageType
from rules.wod.vampires import frenzy
from rules.wod.vampires.blood import buff, healing, vitae, waking
from rules.wod.vampires.body import undeath
from rules.wod.vampires.feeding import commands, hunt


class Feeding(Cog):
    feed = app_commands.Group(name="feed", description="A vampire's hunt, and drinking")
    blood = app_commands.Group(name="blood", description="A vampire's Vitae")

    @feed.command(name="hunt")
    async def feed_hunt(
        self,
        interaction: Interaction,
        pool: PoolText,
        who: Who | None = None,
        willpower: bool = False,
        force: bool = False,
    ) -> None:
        """Spend an hour looking for a vessel

        Args:
            pool: How you hunt, such as wits+streetwise
            who: The hunter, if not your active character
            willpower: Spend a point for 3 dice
            force: ST: go past a rule's limit
        """
        await self.run(interaction, hunt.hunt, pool, who, willpower, force)

    @feed.command()
    @app_commands.rename(amount="vitae")
    async def drink(
        self,
        interaction: Interaction,
        amount: int,
        target: Anyone | None = None,
        who: Who | None = None,
        force: bool = False,
    ) -> None:
        """Drink from your vessel, or from a character

        Args:
            amount: How much to take
            target: A character; whoever you hold or bite, or else your vessel, unless you say
            who: The vampire, if not your active character
            force: ST: go past a rule's limit
        """
        await self.run(interaction, commands.drink, amount, target, who, force)

    @feed.command()
    async def stop(self, interaction: Interaction, who: Who | None = None) -> None:
        """End your bite, or let your vessel go

        Args:
            who: The vampire, if not your active character
        """
        await self.run(interaction, commands.stop, who)

    @feed.command()
    async def vessel(
        self, interaction: Interaction, who: Who | None = None, strength: int | None = None
    ) -> None:
        """ST: see or change a vessel, in secret

        Args:
            who: The vampire who found it
            strength: How much Vitae it can still lose
        """
        await self.run(interaction, hunt.adjust_vessel, strength, who)

    @blood.command(name="buff")
    @app_commands.rename(amount="vitae")
    async def blood_buff(
        self, interaction: Interaction, amount: int = 1, who: Who | None = None, force: bool = False
    ) -> None:
        """Spend Vitae for dice on Physical actions

        Args:
            amount: How much, at 2 dice each; 1 unless you say
            who: The vampire, if not your active character
            force: ST: go past a rule's limit
        """
        await self.run(interaction, buff.buff, amount, who, force)

    @blood.command()
    @app_commands.rename(amount="vitae")
    async def spend(
        self,
        interaction: Interaction,
        amount: int = 1,
        reason: str = "",
        who: Who | None = None,
        force: bool = False,
    ) -> None:
        """Spend Vitae on anything else

        Args:
            amount: How much; 1 unless you say
            reason: What it is for
            who: The vampire, if not your active character
            force: ST: go past a rule's limit
        """
        await self.run(interaction, vitae.spend_by_hand, amount, reason, who, force)

    @blood.command()
    @app_commands.rename(amount="vitae")
    async def gain(
        self, interaction: Interaction, amount: int = 1, reason: str = "", who: Who | None = None
    ) -> None:
        """Add Vitae without a hunt

        Args:
            amount: How much; 1 unless you say
            reason: Where it comes from
            who: The vampire, if not your active character
        """
        await self.run(interaction, vitae.gain_by_hand, amount, reason, who)

    @blood.command()
    @app_commands.rename(amount="vitae", kind="type")
    async def heal(
        self,
        interaction: Interaction,
        amount: int = 1,
        kind: DamageType | None = None,
        who: Who | None = None,
        force: bool = False,
    ) -> None:
        """Spend Vitae to heal wounds

        Args:
            amount: The most to spend; 1 unless you say
            kind: Which wounds; the lightest unless you say
            who: The vampire, if not your active character
            force: ST: go past a rule's limit
        """
        await self.run(interaction, healing.mend, amount, kind, who, force)

    @blood.command()
    async def wake(
        self, interaction: Interaction, who: Who | None = None, force: bool = False
    ) -> None:
        """Rise for the night, for 1 Vitae

        Args:
            who: The vampire, if not your active character
            force: ST: go past a rule's limit
        """
        await self.run(interaction, waking.wake, who, force)

    @blood.command()
    async def sunlight(
        self,
        interaction: Interaction,
        sun: undeath.Sun = "direct",
        exposure: undeath.Exposure = "covered",
        who: Who | None = None,
        force: bool = False,
    ) -> None:
        """Burn for one turn in the sun

        Args:
            sun: How strong it is; direct unless you say
            exposure: How much skin it reaches; covered unless you say
            who: The vampire, if not your active character
            force: ST: apply even a fatal burn at once
        """
        await self.run(interaction, undeath.sunlight, sun, exposure, who, force)

    @app_commands.command(name="frenzy")
    async def resist_frenzy(
        self,
        interaction: Interaction,
        target: int | None = None,
        modifier: int = 0,
        willpower: bool = False,
        who: Who | None = None,
        end: bool = False,
    ) -> None:
        """Roll to resist frenzy

        Args:
            target: ST: the successes needed
            modifier: Added to each roll of this check
            willpower: Spend a point for 3 dice
            who: The vampire, if not your active character
            end: ST: end the frenzy, or the check
        """
        await self.run(interaction, frenzy.frenzy, target, modifier, willpower, who, end)
