"""`/rules import`: loading house rules, switches and settings from a TOML file."""

from typing import Any

from rules.engine.context import Context
from rules.engine.game import RULESETS
from rules.engine.names import unknown
from rules.engine.refusal import Refusal
from rules.engine.text import bold, capitalized, code, count, fold, listing, quoted, shorten
from rules.formats.json_files import VERSION, check_format, convert_json, read_json
from rules.formats.upload import MEGABYTE, Upload
from rules.importing.switches import take_settings, take_switch
from rules.language.describe import describe
from rules.language.load import load, remarks_on
from rules.language.syntax.source import Source

FORMAT = "croupier-rules"
SIZE_LIMIT = MEGABYTE // 4

_SECTIONS = ("format", "version", "ruleset", "switches", "settings", "rule", "pool", "table")
_LISTED = 10


def summarize(ruleset: str, rules: int, switches: int, settings: int) -> str:
    parts = [
        f"the {ruleset} ruleset" if ruleset else "",
        count(rules, "house rule") if rules else "",
        count(switches, "switch", "switches") if switches else "",
        f"settings for {count(settings, 'rule')}" if settings else "",
    ]
    said = listing(filter(None, parts))
    return said and f"{capitalized(said)}."


def import_rules(ctx: Context, upload: Upload) -> None:
    """Rules are added to the table's. A file that names a ruleset also replaces its switches."""
    text = upload.text()
    if text.lstrip().startswith("{"):
        check_format(read_json(text).get("format"), None, FORMAT)
    source = Source(text)
    top = source.top
    check_format(top.get("format", FORMAT), top.get("version", VERSION), FORMAT)
    for section in top:
        if section not in _SECTIONS:
            with source.at(section):
                raise unknown(section, _SECTIONS, "section", "Start each rule with [[rule]].")
    ruleset = _take_ruleset(ctx, source)
    rules = load(
        ctx, source.definitions(), source.in_entry, from_file=True, trusting="format" in top
    )
    tally = summarize(ruleset, len(rules), *_take_switches(ctx, source))
    if not tally:
        raise Refusal(f"{quoted(upload.name)} has no rules in it. Start each with [[rule]].")
    if any(rule.hidden for rule in rules):
        ctx.hide_from_players()
    ctx.result.title("Rules imported", tone="good").say(tally)
    for rule in rules[:_LISTED]:
        ctx.result.say(bold(rule.name), " ", shorten(describe(rule) or rule.text, 250))
    for remark in remarks_on(ctx.table, rules):
        ctx.result.note(remark)
    ctx.result.note(upload.caution)
    ctx.result.note(code("/rules list"), " has them all, and ", code("/undo"), " takes this back.")


def _take_ruleset(ctx: Context, source: Source) -> str:
    if "ruleset" not in source.top:
        return ""
    config, ruleset = ctx.table.config, fold(str(source.top["ruleset"]))
    if ruleset not in RULESETS:
        with source.at("ruleset"):
            raise unknown(ruleset, RULESETS, "ruleset")
    is_same, old = config.ruleset == ruleset, config.settings
    config.ruleset, config.settings = ruleset, {}
    # An export lists its settings, even if there are none, and plays as its table did.
    if "settings" not in source.top:
        config.take_up(ruleset)
        if is_same:
            config.settings = {rule: old[rule] for rule in config.settings if rule in old}
    config.switches = {rule: on for rule, on in config.switches.items() if rule in config.own_rules}
    ctx.table.recompile()
    return ruleset


def _take_switches(ctx: Context, source: Source) -> tuple[int, int]:
    """Returns how many rules were switched, and how many given settings."""
    with source.at("switches"):
        switches = convert_json(source.top.get("switches", {}), dict[str, Any], "It takes rules")
    with source.at("settings"):
        settings = convert_json(
            source.top.get("settings", {}), dict[str, dict[str, Any]], "By rule"
        )
    states = {"true": True, "on": True, "false": False, "off": False}
    for rule, on in sorted(
        switches.items(), key=lambda pair: states.get(fold(str(pair[1])), False)
    ):
        with source.at("switches", rule):
            if fold(str(on)) not in states:
                raise Refusal(f"It is true or false, not {quoted(str(on))}.")
            take_switch(ctx, rule, states[fold(str(on))])
    for rule, values in settings.items():
        for name, value in values.items():
            with source.at("settings", rule, name):
                take_settings(ctx, rule, {name: value})
    return len(switches), len(settings)
