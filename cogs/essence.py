"""`/essence`."""

from typing import Annotated

from discord import app_commands

from cogs.base import Cog, Interaction, Several, Suggest, Who
from rules.wod.chronicle import downtime, packs, starting
from rules.wod.werewolves import gaining, regeneration
from rules.wod.werewolves.essence import spend_essence

Locus = Annotated[str, Suggest(packs.suggest_own_loci, "who")]
SceneName = Annotated[str, Suggest(downtime.suggest_scenes)]

_who = app_commands.describe(who="The werewolf, if not your active character")
_force = app_commands.describe(force="ST: go past a rule's limit")


class Essence(Cog):
    essence = app_commands.Group(name="essence", description="A werewolf's Essence")

    @essence.command()
    @_who
    @_force
    async def spend(
        self,
        interaction: Interaction,
        amount: int = 1,
        reason: str = "",
        who: Who | None = None,
        force: bool = False,
    ) -> None:
        """Spend Essence

        Args:
            amount: 1 unless you say
            reason: What it is for
        """
        await self.run(interaction, spend_essence, amount, reason, who, force)

    @essence.command()
    @_who
    async def gain(
        self,
        interaction: Interaction,
        amount: int = 1,
        source: gaining.Source | None = None,
        name: Locus = "",
        who: Who | None = None,
    ) -> None:
        """Regain Essence

        Args:
            amount: 1 unless you say; from flesh, the damage done
            source: Your auspice moon, a locus, a rite, or living flesh
            name: The locus or the rite, or any other reason
        """
        await self.run(interaction, gaining.gain, amount, source, name, who)

    @essence.command()
    @_who
    @_force
    async def heal(
        self, interaction: Interaction, who: Who | None = None, force: bool = False
    ) -> None:
        """Spend 1 Essence to regenerate 1 lethal damage"""
        await self.run(interaction, regeneration.heal_lethal, who, force)

    @essence.command()
    async def game(self, interaction: Interaction, who: Several | None = None) -> None:
        """ST: set everybody's Essence for the start of a game

        Args:
            who: Only these, between commas
        """
        await self.run(interaction, starting.start_game, who)

    @essence.command()
    async def scene(
        self,
        interaction: Interaction,
        name: SceneName | None = None,
        who: Several | None = None,
        prepared: Several | None = None,
    ) -> None:
        """ST: set everybody's Essence for the start of a scene

        Args:
            name: The scene, as downtime actions name it; any that is prepared for unless you say
            who: Only these, between commas
            prepared: Others who count as prepared
        """
        await self.run(interaction, starting.start_scene, name, who, prepared)
