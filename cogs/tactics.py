"""`/defend`, `/grapple`, `/explosion`, `/burn` and `/swarm`."""

from typing import Annotated

from discord import app_commands

from cogs.base import Anyone, Cog, Interaction, Several, Suggest, Who
from cogs.combat import DamageType, How
from rules.wod.combat import areas, defense, grappling, swarms

Targets = Annotated[str, Suggest(areas.suggest_targets)]
Swarm = Annotated[str, Suggest(swarms.suggest_swarms)]


class Tactics(Cog):
    swarm = app_commands.Group(name="swarm", description="ST: swarms of rats, birds or insects")

    @app_commands.command()
    async def defend(
        self,
        interaction: Interaction,
        how: defense.Stance = "dodge",
        who: Who | None = None,
        force: bool = False,
    ) -> None:
        """Dodge, or say when to spend Willpower on Defense

        Args:
            how: Dodge unless you say; willpower is for the next attack, and normal takes that back
            who: The character, if not your active one
            force: ST: go past a rule's limit
        """
        await self.run(interaction, defense.defend, how, who, force)

    @app_commands.command()
    async def grapple(
        self,
        interaction: Interaction,
        target: Anyone | None = None,
        move: grappling.Move | None = None,
        who: Who | None = None,
        modifier: int = 0,
        how: How = "",
        force: bool = False,
    ) -> None:
        """Grab someone, overpower them, or break free

        Args:
            target: Whoever you are grappling with, unless you say
            move: Unless you say: take a hold, overpower if you have it, escape if you are held
            who: The character, if not your active one
            modifier: Added to the roll
            how: Such as wp, all-out
            force: ST: go past a rule's limit
        """
        await self.run(interaction, grappling.grapple, target, move, who, modifier, how, force)

    @app_commands.command()
    @app_commands.rename(kind="type")
    async def explosion(
        self,
        interaction: Interaction,
        damage: int,
        blast: int,
        targets: Targets,
        kind: DamageType | None = None,
    ) -> None:
        """ST: set off an explosive

        Args:
            damage: The explosive's Damage
            blast: Its Blast Area, in yards
            targets: Who is near, and at how many yards: Mara, Thug 2 at 5
            kind: Lethal unless you say
        """
        await self.run(interaction, areas.explosion, damage, blast, targets, kind)

    @app_commands.command()
    async def burn(
        self,
        interaction: Interaction,
        targets: Targets,
        size: int = 1,
        heat: int = 0,
        out: bool = False,
    ) -> None:
        """ST: set characters on fire, which burns each turn, or put them out

        Args:
            targets: Names between commas
            size: 1 for a torch, 2 for a bonfire, 3 for an inferno
            heat: From 0 for a candle to 3 for molten metal
            out: Put the fire out
        """
        await self.run(interaction, areas.burn, targets, size, heat, out)

    @swarm.command()
    async def add(
        self, interaction: Interaction, name: str, radius: int, targets: Several | None = None
    ) -> None:
        """ST: make a swarm, which attacks everyone inside it as their turns start

        Args:
            name: Such as Rats
            radius: In yards
            targets: Who is inside
        """
        await self.run(interaction, swarms.add, name, radius, targets)

    @swarm.command()
    async def cover(
        self, interaction: Interaction, targets: Several | None = None, name: Swarm | None = None
    ) -> None:
        """ST: say who is inside a swarm now

        Args:
            targets: Everyone who is inside; nobody unless you say
            name: The swarm, if there are several
        """
        await self.run(interaction, swarms.cover, targets, name)

    @swarm.command()
    async def condense(
        self, interaction: Interaction, times: int = 1, name: Swarm | None = None
    ) -> None:
        """ST: halve a swarm's radius, for one more die of damage

        Args:
            times: How many halvings
            name: The swarm, if there are several
        """
        await self.run(interaction, swarms.condense, times, name)

    @swarm.command()
    async def spread(
        self, interaction: Interaction, times: int = 1, name: Swarm | None = None
    ) -> None:
        """ST: let a condensed swarm spread out again

        Args:
            times: How many doublings
            name: The swarm, if there are several
        """
        await self.run(interaction, swarms.condense, times, name, spread=True)

    @swarm.command()
    async def attack(
        self, interaction: Interaction, targets: Several | None = None, name: Swarm | None = None
    ) -> None:
        """ST: deal a turn of a swarm's damage now, as outside a scene

        Args:
            targets: Everyone inside unless you say
            name: The swarm, if there are several
        """
        await self.run(interaction, swarms.attack, targets, name)

    @swarm.command()
    async def damage(
        self, interaction: Interaction, amount: int, name: Swarm | None = None
    ) -> None:
        """ST: hurt a swarm with an area attack, such as a torch

        Args:
            amount: Points of damage; each halves the radius
            name: The swarm, if there are several
        """
        await self.run(interaction, swarms.damage, amount, name)

    @swarm.command()
    async def remove(self, interaction: Interaction, name: Swarm | None = None) -> None:
        """ST: send a swarm away

        Args:
            name: The swarm, if there are several
        """
        await self.run(interaction, swarms.remove, name)
