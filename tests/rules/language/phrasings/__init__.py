"""Sentences with the fields that they mean. `python -m tests.rules.language.phrasings` scores them.

A line is `sentence => fields`, as in an inline TOML table, or `sentence => refused`.
"""

import tomllib
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from unittest.mock import patch

from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.language.checks.names import Names
from rules.language.checks.rules import checked
from rules.language.sentences import reader
from rules.language.sentences.words import Words
from rules.language.syntax.fields import defined

FOLDER = Path(__file__).parent


@cache
def names_of(ruleset):
    table = Table({}, datetime(2026, 1, 10, tzinfo=UTC))
    table.config.ruleset = ruleset
    return Names(table)


@cache
def words_of(ruleset):
    """Gathering them costs more than reading a sentence, and these tables never change."""
    return Words(names_of(ruleset).table)


def rule_of(game, fields):
    return checked(names_of(game), defined({"name": "Test"} | fields))


def read(sentence, game="wod"):
    with patch.object(reader, "Words", lambda table: words_of(game)):
        return rule_of(game, reader.read_sentence(names_of(game).table, sentence))


def meaning(rule):
    """Its fields, but a trait is a tag like any other, and Defense is always against attacks."""
    fields = rule.fields
    groups = [fields.pop("traits", ()), *(tag.split("|") for tag in fields.pop("tags", ()))]
    rolls = {frozenset(word.lower() for word in group) for group in groups if group}
    if rule.effects == ["defense"]:
        rolls.discard(frozenset(["attack"]))
    return fields | {"rolls": rolls}


def verdicts(file):
    """Each line, its verdict and why: `right`, `refused` in spite of a meaning, `misread`."""
    game = ""
    for line in (FOLDER / file).read_text("utf-8").splitlines():
        game = line.strip("[]") if line.startswith("[") else game
        if line.startswith("#") or " => " not in line:
            continue
        sentence, _, meant = line.partition(" => ")
        fields = None if meant == "refused" else tomllib.loads(f"rule = {{{meant}}}")["rule"]
        try:
            rule = read(sentence, game)
        except Refusal as refusal:
            yield line, "refused" if fields else "right", str(refusal)
        else:
            is_right = fields and meaning(rule) == meaning(rule_of(game, fields))
            yield line, "right" if is_right else "misread", rule.fields
