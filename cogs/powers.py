"""`/power`."""

from typing import Annotated

from discord import app_commands

from cogs.base import ST_ONLY, Cog, Interaction
from cogs.options import Anyone, PoolText, Secret, Several, Suggest, Who, Whoever, audience
from rules.language.usables import PowerRequest, list_powers, suggest_powers
from rules.language.use import end_power, use_power
from rules.wod.vampires.dementation import malkavian
from rules.wod.vampires.powers import improvised
from rules.wod.vampires.powers.commands import resist, suggest_words

PowerName = Annotated[str, Suggest(suggest_powers, "who")]
How = Annotated[str, Suggest(suggest_words, "name")]


class Powers(Cog):
    OPTIONS = {"name": "The power"}

    power = app_commands.Group(name="power", description="Disciplines, Gifts and other powers")

    @power.command()
    async def use(
        self,
        interaction: Interaction,
        name: PowerName,
        target: Several | None = None,
        how: How = "",
        about: str = "",
        modifier: int = 0,
        willpower: bool = False,
        who: Whoever | None = None,
        secret: Secret | None = None,
        force: bool = False,
        amount: int | None = None,
    ) -> None:
        """Use a power, or carry on with one: its cost, its roll and its effect

        Args:
            target: Whom it is turned on; commas between several
            how: The power's own options, such as vision, noise 2
            about: The subject of a vision, the delusion, or the object
            amount: How much, where the power lets you choose
            who: The user, if not your active character
        """
        request = PowerRequest(target, how, about, modifier, willpower, amount)
        await self.run_each(
            interaction,
            who,
            lambda ctx, one: use_power(ctx, name, request, one, audience(secret), force),
        )

    @power.command()
    async def roll(
        self,
        interaction: Interaction,
        pool: PoolText,
        target: Anyone | None = None,
        less: improvised.Resistance | None = None,
        vitae: int = 0,
        who: Who | None = None,
        secret: Secret | None = None,
        force: bool = False,
    ) -> None:
        """Pay for and roll a power that is not on your list, such as a Devotion

        Args:
            pool: The power's pool, such as int+intimidation+dominate
            target: Whom it is turned on
            less: The target's trait that comes off the pool
            vitae: What it costs; nothing unless you say
            who: The vampire, if not your active character
        """
        options = (target, less, vitae, who, audience(secret), force)
        await self.run(interaction, improvised.roll_power, pool, *options)

    @power.command(name="list")
    async def list_powers(self, interaction: Interaction, who: Whoever | None = None) -> None:
        """See your powers, with their costs, pools and options"""
        await self.run_each(interaction, who, list_powers)

    @power.command()
    async def end(
        self, interaction: Interaction, name: PowerName, who: Whoever | None = None
    ) -> None:
        """Stop a power that you are keeping up

        Args:
            who: The user, if not your active character
        """
        await self.run_each(interaction, who, lambda ctx, one: end_power(ctx, name, one))

    @power.command()
    async def resist(
        self, interaction: Interaction, willpower: bool = False, who: Who | None = None
    ) -> None:
        """Make your next roll against Dementia Praecox or Gaslighting"""
        await self.run(interaction, resist, willpower, who)

    @power.command(extras=ST_ONLY)
    async def madness(
        self, interaction: Interaction, state: malkavian.Madness, who: Whoever | None = None
    ) -> None:
        """Set how a Malkavian's core derangement weighs this scene

        Args:
            state: While it is overcome, Dementation fails
            who: The Malkavian
        """
        await self.run_each(
            interaction, who, lambda ctx, one: malkavian.set_madness(ctx, state, one)
        )
