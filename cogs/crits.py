"""`/crit` and `/cleric`."""

from typing import Annotated, Literal

import discord
from discord import app_commands

from bot.session import Session
from bot.uploads import fetch
from cogs.base import Anyone, Cog, Interaction, Several, Who, among
from rules.d20.clerics import chant, spells, turning, undead
from rules.d20.crits import by_hand, importing, styles
from rules.d20.crits.cards import TYPES

CritType = Annotated[str, among(*TYPES)]

_CLERIC = "The cleric, if not your active character"
_FORCE = "ST: go past a rule's limit"
_spell_options = app_commands.describe(
    level="The spell's level: 1 light to 4 critical, and 5 to 8 for the mass spells",
    target="Whom it touches; for a mass spell, several between commas",
    who=_CLERIC,
    prepared="It was prepared, not swapped in, so alignment does not matter",
    force=_FORCE,
)
_turning_options = app_commands.describe(
    targets="Nearest first, between commas; the undead in your scene unless you say",
    who=_CLERIC,
    force=_FORCE,
)


async def _import_deck(ctx: Session, file: discord.Attachment) -> None:
    importing.require_dealer(ctx)
    importing.import_deck(ctx, await fetch(file))


class Crits(Cog):
    crit = app_commands.Group(name="crit", description="Critical hits at a d20 table")
    cleric = app_commands.Group(name="cleric", description="Clerics and undead at a d20 table")

    @crit.command()
    async def style(self, interaction: Interaction, style: Literal["dice", "deck"]) -> None:
        """Choose how your critical hits go, once and for all

        Args:
            style: dice: maximum damage and a roll. deck: maximum damage and a card
        """
        await self.run(interaction, styles.choose, style)

    @crit.command()
    async def release(self, interaction: Interaction, player: discord.User) -> None:
        """ST: let a player choose their crit style again

        Args:
            player: The player
        """
        await self.run(interaction, styles.release, player.id)

    @crit.command()
    @app_commands.rename(kind="type")
    async def hit(
        self,
        interaction: Interaction,
        damage: str,
        multiplier: int,
        kind: CritType | None = None,
        target: Anyone | None = None,
        confirm: int | None = None,
        extra: str = "",
        who: Who | None = None,
    ) -> None:
        """Work out a critical hit that you confirmed elsewhere

        Args:
            damage: The weapon's damage, such as 1d8+3
            multiplier: 2 for ×2, 3 for ×3
            kind: Which entry of a card counts
            target: Who takes it; without one you only get the result
            confirm: The confirming roll's total, which a card's save has to reach
            extra: Dice that are not multiplied, such as 2d6 or 1d6 fire
            who: The attacker, if not your active character
        """
        await self.run(
            interaction, by_hand.critical_hit, damage, multiplier, kind, target, confirm, extra, who
        )

    @crit.command(name="import")
    async def import_deck(self, interaction: Interaction, file: discord.Attachment) -> None:
        """ST: use the table's own crit deck

        Args:
            file: CSV or xlsx with the columns card, type, name and effect
        """
        await self.run(interaction, _import_deck, file)

    @crit.command()
    async def deck(
        self,
        interaction: Interaction,
        card: int | None = None,
        action: Literal["export", "shuffle", "built-in"] | None = None,
    ) -> None:
        """See the crit deck's piles, or read a card

        Args:
            card: The number of a card to read
            action: export: as CSV. For an ST, shuffle, or go back to the built-in deck
        """
        await self.run(interaction, importing.deck, card, action)

    @cleric.command()
    @_spell_options
    async def cure(
        self,
        interaction: Interaction,
        level: int = 1,
        target: Several | None = None,
        who: Who | None = None,
        prepared: bool = False,
        force: bool = False,
    ) -> None:
        """Cast a Cure spell: it heals the living and harms undead"""
        await self.run(
            interaction, spells.cast, "Cure", level, target, who, prepared=prepared, force=force
        )

    @cleric.command()
    @_spell_options
    async def inflict(
        self,
        interaction: Interaction,
        level: int = 1,
        target: Several | None = None,
        who: Who | None = None,
        prepared: bool = False,
        force: bool = False,
    ) -> None:
        """Cast an Inflict spell: it harms the living and heals undead"""
        await self.run(
            interaction, spells.cast, "Inflict", level, target, who, prepared=prepared, force=force
        )

    @cleric.command()
    @_turning_options
    async def turn(
        self,
        interaction: Interaction,
        targets: Several | None = None,
        who: Who | None = None,
        force: bool = False,
    ) -> None:
        """Turn undead: they flee, or are destroyed"""
        await self.run(interaction, turning.turn, "turn", targets, who, force)

    @cleric.command()
    @_turning_options
    async def rebuke(
        self,
        interaction: Interaction,
        targets: Several | None = None,
        who: Who | None = None,
        force: bool = False,
    ) -> None:
        """Rebuke undead: they cower, or come under your command"""
        await self.run(interaction, turning.turn, "rebuke", targets, who, force)

    @cleric.command(name="command")
    async def command_undead(
        self,
        interaction: Interaction,
        targets: Several,
        who: Who | None = None,
        release: bool = False,
    ) -> None:
        """Direct mindless undead that have no master

        Args:
            targets: The undead, between commas
            who: The cleric, if not your active character
            release: Let them go instead
        """
        await self.run(interaction, undead.command, targets, who, release=release)

    @cleric.command(name="chant")
    async def dark_chant(self, interaction: Interaction, chanters: Several | None = None) -> None:
        """ST: have undead raise the Dark Chant, or end it

        Args:
            chanters: Two or more intelligent undead, between commas; nobody to end it
        """
        await self.run(interaction, chant.chant, chanters)
