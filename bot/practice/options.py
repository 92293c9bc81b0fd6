"""Parses a typed slash command as Discord's own client would."""

import re
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from bot.practice.server import Server

_OptionType = discord.AppCommandOptionType
_BOOLEANS = dict.fromkeys(["true", "yes", "on"], True) | dict.fromkeys(
    ["false", "no", "off"], False
)

AnyCommand = app_commands.Command[Any, ..., Any]


class LineError(Exception):
    """A line that Discord would not have let anybody send."""


def split_command(
    tree: app_commands.CommandTree[Any], line: str
) -> tuple[AnyCommand, dict[str, str]]:
    """`/roll pool:5 secret:st`. A value runs to the next option's name."""
    command: object = tree
    words = iter(re.split(r"\s", line[1:]) if line.startswith("/") else ())
    while isinstance(command, app_commands.CommandTree | app_commands.Group):
        command = command.get_command(next(words, ""))
    if not isinstance(command, app_commands.Command):
        raise LineError(f"There is no command {line.partition(':')[0]!r}. Try /help.")
    name = command.qualified_name
    rest = line[len(name) + 1 :].strip()
    names = [parameter.display_name for parameter in command.parameters]
    lead, *pairs = re.split(rf"(?:^|\s)({'|'.join(names) or '(?!)'}):", rest)
    lead = lead.strip()
    values = {key: value.strip() for key, value in zip(pairs[::2], pairs[1::2], strict=True)}
    # As in Discord, what is typed straight after the command goes into its first option.
    if lead and (not names or names[0] in values or re.match(r"[a-z_]+:", lead)):
        raise LineError(f"/{name} cannot take {lead!r}. Its options: {', '.join(names) or 'none'}.")
    return command, ({names[0]: lead} if lead else {}) | values


def convert(
    command: AnyCommand, values: dict[str, str], server: Server, folder: Path
) -> dict[str, Any]:
    parameters = {parameter.display_name: parameter for parameter in command.parameters}
    return {name: _value(parameters[name], text, server, folder) for name, text in values.items()}


def require_sendable(command: AnyCommand, options: dict[str, Any]) -> None:
    """Every required option is there, and every number within its range."""
    for parameter in command.parameters:
        name, least, most = parameter.display_name, parameter.min_value, parameter.max_value
        value = options.get(name)
        if parameter.required and value in (None, ""):
            raise LineError(f"/{command.qualified_name} needs {name}: {parameter.description}.")
        if isinstance(value, int | float) and least is not None and value < least:
            raise LineError(f"{name} is at least {least}.")
        if isinstance(value, int | float) and most is not None and value > most:
            raise LineError(f"{name} is at most {most}.")


def _value(parameter: app_commands.Parameter, text: str, server: Server, folder: Path) -> object:
    if parameter.choices:
        return _choice(parameter, text)
    try:
        match parameter.type:
            case _OptionType.boolean:
                return _BOOLEANS[text.lower()]
            case _OptionType.integer:
                return int(text)
            case _OptionType.number:
                return float(text)
            case _OptionType.user:
                return server.member(text.removeprefix("@"))
            case _OptionType.channel:
                return server.channel(text.removeprefix("#"))
            case _OptionType.attachment:
                path = folder / text if (folder / text).exists() else Path(text)
                return (path.name, path.read_bytes())
    except (KeyError, ValueError):
        raise LineError(
            f"{parameter.display_name} takes a {parameter.type.name}, not {text!r}."
        ) from None
    except OSError as error:
        raise LineError(f"Cannot read {text}: {error.strerror}.") from None
    return text


def _choice(parameter: app_commands.Parameter, text: str) -> object:
    typed, choices = text.casefold(), parameter.choices
    exact = [
        choice
        for choice in choices
        if typed in (str(choice.value).casefold(), choice.name.casefold())
    ]
    found = exact or [choice for choice in choices if choice.name.casefold().startswith(typed)]
    if len(found) != 1:
        offered = ", ".join(str(choice.value) for choice in choices)
        raise LineError(f"{parameter.display_name} is one of {offered}; not {text!r}.")
    return found[0].value
