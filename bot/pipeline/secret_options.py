"""Works out whether the options typed with a command could give a secret away.

Anyone can tap a public answer to read them. `cogs/base.py` says how secret each option is.
"""

from enum import Enum, auto

import discord

from bot.pipeline.session import Session

SECRECY = "secrecy"
"""The key in a command's `extras` that holds each option's `Secrecy`, by the name that is typed."""


class Secrecy(Enum):
    """When an option that an ST has filled in is kept from the players."""

    OPEN = auto()
    """The result shows it anyway, unless it names a character whom players have not seen."""
    GUARDED = auto()
    """Also when the command is about an NPC, or the result has text that only STs see."""
    SECRET = auto()
    """Always."""


def typed_secrecy(interaction: discord.Interaction) -> set[Secrecy]:
    """That of each option that was filled in."""
    if interaction.type is not discord.InteractionType.application_command:
        return set()
    secrecy = interaction.command.extras.get(SECRECY, {}) if interaction.command else {}
    return {
        secrecy.get(name, Secrecy.GUARDED)
        for name, value in interaction.namespace
        if value is not False
    }


def st_typed_a_secret(session: Session) -> bool:
    if not session.caller.is_st or not (typed := typed_secrecy(session.origin.interaction)):
        return False
    if Secrecy.SECRET in typed or any(each.visibility != "seen" for each in session.named):
        return True
    if any(each.is_npc for each in session.passed_over):
        return True
    return Secrecy.GUARDED in typed and (
        any(each.is_npc for each in session.named)
        or any(line.full not in (None, line.text) for line in session.result.lines)
    )
