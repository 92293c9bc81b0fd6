"""Everything that can be typed, pressed, set or stored: a path for each, and what it takes."""

import argparse
import inspect

from discord import AppCommandOptionType as OptionType
from msgspec import json

from bot.cli import _parser
from bot.settings import Settings
from rules.catalog import catalog
from rules.d100.checks.last_roll import PUSHED
from rules.engine.buttons import _HANDLERS
from rules.engine.choices import _DECISIONS
from rules.engine.context import Fact
from rules.engine.documents import KINDS
from rules.wod.vampires.blood.waking import SkippedNights

FLOORS = ("minimum", "min_value", "min_length", "minItems")
CEILINGS = ("maximum", "max_value", "max_length", "maxItems")


def command_tree(bot):
    """Every slash command that a server can be given, as Discord is told of it."""
    return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]


def stored_types():
    """`SkippedNights` is gone again before its action ends."""
    return {
        **{f"document {name}": kind for name, kind in KINDS.items() if kind is not SkippedNights},
        **{f"fact {kind.KIND}": kind for kind in Fact.__subclasses__()},
        **{
            f"question {name}".replace(f"question {PUSHED}", "sequel "): kind.payload
            for name, kind in _DECISIONS.items()
        },
    }


def interface(bot):
    found = [*_flags("croupier", _parser()), *_rules(), *_buttons()]
    found += _shape("environment", Settings.model_json_schema())
    for command in command_tree(bot):
        found += _options(f"/{command['name']}", command)
    for path, kind in stored_types().items():
        found += _shape(path, json.schema(kind))
    said = {path: {k: v for k, v in takes.items() if v is not None} for path, takes in found}
    return json.decode(json.encode(said))


def breaks(released, present):
    """What a release took and the present does not. Anything may be added or widened."""
    for path, old in released.items():
        if (new := present.get(path)) is None:
            yield f"{path} is gone"
        elif narrowed := _narrowed(old, new):
            yield f"{path} has changed its {narrowed}: {old} is now {new}"
    for path in present.keys() - released.keys():
        if present[path].get("required") and path.rpartition(" ")[0] in released:
            yield f"{path} is new, and required"


def _narrowed(old, new):
    # A list's length says nothing of a stored value that could not be a list.
    never_a_list = isinstance(old.get("type"), list) and "array" not in old["type"]
    keys = (old | new).keys() - ({"minItems", "maxItems"} if never_a_list else set())
    return sorted(key for key in keys if not _keeps(key, old.get(key), new.get(key)))


def _keeps(key, old, new):
    if key == "default":
        return old in (None, new)
    # Every whole number is also text. That it is still understood is for the transcripts to show.
    if key == "type" and (old, new) == (OptionType.integer.value, OptionType.string.value):
        return True
    if old is None or new is None:
        return new is None
    if key in FLOORS + CEILINGS:
        return new <= old if key in FLOORS else new >= old
    return all(item in new for item in old) if isinstance(old, list) else old == new


def _picked(source, *keys):
    return {key: source.get(key) for key in (*keys, *FLOORS, *CEILINGS)}


def _options(path, node):
    takes = _picked(node, "type", "contexts") | {"required": node.get("required") or None}
    takes["channels"] = node.get("channel_types") or None
    yield path, takes | {"choices": [c["value"] for c in node.get("choices", [])] or None}
    for child in node.get("options", []):
        yield from _options(f"{path} {child['name']}", child)


def _flags(path, parser):
    yield path, {}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, child in action.choices.items():
                yield from _flags(f"{path} {name}", child)
            continue
        takes = {"type": getattr(action.type, "__name__", None), "choices": action.choices}
        takes |= {"required": action.required or None, "bare": action.nargs == 0}
        for name in action.option_strings or [action.dest]:
            yield f"{path} {name}", takes | {"default": action.default}


def _rules():
    for rule in catalog().values():
        yield f"rule {rule.id}", {"fixed": rule.book or None, "default": rule.default}
        for name, setting in rule.settings.items():
            takes = {"default": setting.default, "choices": list(setting.choices) or None}
            if type(setting.default) is int:
                takes["minimum"], takes["maximum"] = setting.bounds
            yield f"rule {rule.id} {name}", takes


def _buttons():
    for name, answer in _HANDLERS.items():
        _, *arguments = inspect.signature(answer).parameters.values()
        needed = sum(argument.default is argument.empty for argument in arguments)
        yield f"button {name}", {"minItems": needed, "maxItems": len(arguments)}


def _shape(path, schema, definitions=None, required=False, within=()):
    """A JSON schema by field names and positions, which are stored, and not by class names."""
    definitions = definitions or schema.get("$defs")
    takes = {"type": [], "required": required or None, "default": schema.get("default")}
    for member in schema.get("anyOf", [schema]):
        name = member.get("$ref", "").rpartition("/")[2]
        member = definitions[name] if name else member
        takes["type"].append(member.get("type", "string"))
        takes |= {key: value for key, value in _picked(member).items() if value is not None}
        if "enum" in member:
            takes["enum"] = [*takes.get("enum", []), *member["enum"]]
        if name and name in within:
            continue
        parts = member.get("properties", {}) | dict(enumerate(member.get("prefixItems", [])))
        # The members of a union are told apart by a tag, which comes first.
        tag = next(iter(parts.values()), {}).get("enum", [])
        stem = f"{path} <{tag[0]}>" if len(tag) == 1 else path
        parts["*"] = member.get("items") or member.get("additionalProperties")
        for key, part in parts.items():
            if isinstance(part, dict):
                needed = key in member.get("required", ())
                yield from _shape(f"{stem} {key}", part, definitions, needed, (*within, name))
    yield path, takes | {"type": takes["type"] if schema.keys() - {"default"} else None}
