"""`/rules`."""

from typing import Annotated

import discord
from discord import app_commands

from bot.commands import transfer
from cogs.base import ST_ONLY, Cog, Interaction
from cogs.options import Anyone, PoolText, Several, Suggest, Who
from rules.exporting import house_rules
from rules.language.commands import add, edit, list_figures, list_rules, show, trying
from rules.language.commands.guided import Shape
from rules.language.usables import PowerRequest, suggest_rule_ids
from rules.language.use import use_power
from rules.tables import switches

RuleName = Annotated[str, Suggest(switches.suggest_rules)]
Value = Annotated[str, Suggest(switches.suggest_values, "rule")]
OwnRule = Annotated[str, Suggest(edit.suggest_own)]
Group = Annotated[str, Suggest(list_rules.suggest_groups)]
FigureName = Annotated[str, Suggest(list_figures.suggest_figures)]
UsableRule = Annotated[str, Suggest(suggest_rule_ids, "who")]


class Rules(Cog):
    OPTIONS = {"rule": "The rule"}

    rules = app_commands.Group(name="rules", description="Read and change this table's rules")

    @rules.command(name="list")
    async def list_rules(self, interaction: Interaction, search: Group = "") -> None:
        """See what this table has changed, and browse or search all its rules

        Args:
            search: A group, or words of a rule's name or text
        """
        await self.run(interaction, list_rules.list_rules, search)

    @rules.command()
    async def figures(self, interaction: Interaction, search: FigureName = "") -> None:
        """See the book's numbers and formulas that a house rule can change

        Args:
            search: Words of a figure's name or meaning
        """
        await self.run(interaction, list_figures.list_figures, search)

    @rules.command()
    async def show(self, interaction: Interaction, rule: RuleName) -> None:
        """Read a rule, with its rulings, settings and source"""
        await self.run(interaction, show.show_rule, rule)

    @rules.command(name="set", extras=ST_ONLY)
    async def set_rule(self, interaction: Interaction, rule: RuleName, value: Value) -> None:
        """Switch a rule, or change one of its settings

        Args:
            value: on, off, or a setting and its value
        """
        await self.run(interaction, switches.set_rule, rule, value)

    @rules.command(extras=ST_ONLY)
    async def add(self, interaction: Interaction, guided: Shape | None = None) -> None:
        """Write a house rule in a sentence, such as +2 Occult for vampires, or paste TOML

        Args:
            guided: Fill in a form for this sort of rule instead
        """
        await self.run(interaction, add.add, guided)

    @rules.command(name="try", extras=ST_ONLY)
    async def try_rule(
        self,
        interaction: Interaction,
        rule: RuleName,
        who: Who | None = None,
        target: Anyone | None = None,
        roll: PoolText | None = None,
        amount: int | None = None,
    ) -> None:
        """See what a rule would do to a character, with nothing changed

        Args:
            target: The other party, if the rule has one
            roll: A roll to make under the rule, as /roll takes it
            amount: The damage or points that set it off, or the amount chosen
        """
        await self.run(interaction, trying.try_rule, rule, who, target, roll, amount)

    @rules.command(extras=ST_ONLY)
    async def remove(self, interaction: Interaction, rule: OwnRule) -> None:
        """Remove one of this table's own rules"""
        await self.run(interaction, edit.remove, rule)

    @rules.command()
    async def use(
        self,
        interaction: Interaction,
        rule: UsableRule,
        who: Who | None = None,
        force: bool = False,
        target: Several | None = None,
        amount: int | None = None,
    ) -> None:
        """Use a house rule that has a cost, a duration or a limit

        Args:
            force: ST: go past the rule's limit
            target: Whom it is used on; commas between several
            amount: How much, where the rule lets you choose
        """
        request = PowerRequest(target, amount=amount)
        await self.run(interaction, use_power, rule, request, who, None, force)

    @rules.command()
    async def export(self, interaction: Interaction) -> None:
        """Get this table's own rules, switches and settings as a file"""
        await self.run(interaction, house_rules.export)

    @rules.command(name="import", extras=ST_ONLY)
    async def import_rules(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Load house rules, switches and settings from a file

        Args:
            file: TOML, written by hand or by /rules export
        """
        await self.run(interaction, transfer.import_rules, file)
