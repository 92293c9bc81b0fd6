"""`/rules`."""

from typing import Annotated

from discord import app_commands

from cogs.base import Cog, Interaction, Suggest
from rules.tables import switches

RuleName = Annotated[str, Suggest(switches.suggest_rules)]
Value = Annotated[str, Suggest(switches.suggest_values, "rule")]


class Rules(Cog):
    rules = app_commands.Group(name="rules", description="Read and change this table's rules")

    @rules.command(name="list")
    async def list_rules(self, interaction: Interaction) -> None:
        """See which rules are on"""
        await self.run(interaction, switches.list_rules)

    @rules.command()
    async def show(self, interaction: Interaction, rule: RuleName) -> None:
        """Read a rule, with its rulings and settings

        Args:
            rule: The rule
        """
        await self.run(interaction, switches.show_rule, rule)

    @rules.command(name="set")
    async def set_rule(self, interaction: Interaction, rule: RuleName, value: Value) -> None:
        """ST: switch a rule, or change one of its settings

        Args:
            rule: The rule
            value: on, off, or a setting and its value
        """
        await self.run(interaction, switches.set_rule, rule, value)
