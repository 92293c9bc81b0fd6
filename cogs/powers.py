"""`/power` and `/haven`."""

from typing import Annotated

from discord import app_commands

from cogs.base import Anyone, Cog, Interaction, PoolText, Secret, Several, Suggest, Who, audience
from rules.wod.vampires.dementation import malkavian
from rules.wod.vampires.havens import haven, homes, invitations
from rules.wod.vampires.powers import improvised, using

PowerName = Annotated[str, Suggest(using.suggest_powers, "who")]
How = Annotated[str, Suggest(using.suggest_words, "name")]
Place = Annotated[str, Suggest(homes.suggest_homes)]


class Powers(Cog):
    power = app_commands.Group(name="power", description="Disciplines and other dark powers")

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
        who: Who | None = None,
        secret: Secret | None = None,
        force: bool = False,
    ) -> None:
        """Use a power, or carry on with one: its cost, its roll and its effect

        Args:
            name: The power
            target: Whom it is turned on; commas between several
            how: The power's own options, such as vision, noise 2
            about: The subject of a vision, the delusion, or the object
            modifier: Added to the roll
            willpower: Spend a point for 3 dice
            who: The user, if not your active character
            secret: Who sees it: only you, you and the STs, or only the STs
            force: ST: go past a rule's limit
        """
        options = (target, how, about, modifier, willpower, who, audience(secret), force)
        await self.run(interaction, using.use_power, name, *options)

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
        """Pay for and roll a power that is not on your list, such as one of Dominate

        Args:
            pool: The power's pool, such as int+intimidation+dominate
            target: Whom it is turned on
            less: The target's trait that comes off the pool
            vitae: What it costs; nothing unless you say
            who: The vampire, if not your active character
            secret: Who sees it: only you, you and the STs, or only the STs
            force: ST: go past a rule's limit
        """
        options = (target, less, vitae, who, audience(secret), force)
        await self.run(interaction, improvised.roll_power, pool, *options)

    @power.command(name="list")
    async def list_powers(self, interaction: Interaction, who: Who | None = None) -> None:
        """See your powers, with their costs, pools and options

        Args:
            who: The character, if not your active one
        """
        await self.run(interaction, using.list_powers, who)

    @power.command()
    async def end(self, interaction: Interaction, name: PowerName, who: Who | None = None) -> None:
        """Stop a power that you are keeping up

        Args:
            name: The power
            who: The user, if not your active character
        """
        await self.run(interaction, using.end_power, name, who)

    @power.command()
    async def resist(
        self, interaction: Interaction, willpower: bool = False, who: Who | None = None
    ) -> None:
        """Make your next roll against Dementia Praecox or Gaslighting

        Args:
            willpower: Spend a point for 3 dice
            who: The character, if not your active one
        """
        await self.run(interaction, using.resist, willpower, who)

    @power.command()
    async def madness(
        self, interaction: Interaction, state: malkavian.Madness, who: Who | None = None
    ) -> None:
        """ST: set how a Malkavian's core derangement weighs this scene

        Args:
            state: While it is overcome, Dementation fails
            who: The Malkavian
        """
        await self.run(interaction, malkavian.set_madness, state, who)


class Havens(Cog):
    havens = app_commands.Group(name="haven", description="Havens, homes and invitations")

    @havens.command(name="set")
    async def set_haven(
        self,
        interaction: Interaction,
        name: Place | None = None,
        size: int | None = None,
        security: int | None = None,
        location: int | None = None,
        who: Who | None = None,
    ) -> None:
        """Record your haven and its dots

        Args:
            name: What the place is called
            size: Dots, from 0 to 5
            security: Dots, from 0 to 5
            location: Dots, from 0 to 5
            who: The vampire, if not your active character
        """
        await self.run(interaction, haven.set_haven, name, [size, security, location], who)

    @havens.command()
    async def show(self, interaction: Interaction, who: Who | None = None) -> None:
        """See your haven, and where you are invited

        Args:
            who: The character, if not your active one
        """
        await self.run(interaction, haven.show, who)

    @havens.command()
    async def home(
        self, interaction: Interaction, place: Place, dwellers: Several | None = None
    ) -> None:
        """Record who lives in a residence, and so may invite

        Args:
            place: The residence
            dwellers: All who live there, with commas between; your character unless you say
        """
        await self.run(interaction, invitations.record_home, place, dwellers)

    @havens.command()
    async def invite(self, interaction: Interaction, place: Place, guest: Several) -> None:
        """Invite a vampire into your home

        Args:
            place: The residence
            guest: Whom to invite; commas between several
        """
        await self.run(interaction, invitations.invite, place, guest)

    @havens.command()
    async def revoke(self, interaction: Interaction, place: Place, guest: Anyone) -> None:
        """Take an invitation back: the vampire must leave at once

        Args:
            place: The residence
            guest: Who is no longer welcome
        """
        await self.run(interaction, invitations.revoke, place, guest)

    @havens.command()
    async def enter(
        self, interaction: Interaction, place: Place, who: Who | None = None, force: bool = False
    ) -> None:
        """Try to cross a threshold

        Args:
            place: The residence or haven
            who: The vampire, if not your active character
            force: ST: go past a rule's limit
        """
        await self.run(interaction, invitations.enter, place, who, force)
