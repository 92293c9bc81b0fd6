"""Writes the reference of the rule language from its fields, verbs, events, names and figures."""

import ast
import inspect
from itertools import pairwise

from rules.catalog import catalog
from rules.engine.game import GAMES
from rules.engine.table import Table
from rules.language import load
from rules.language.checks.names import Names
from rules.language.checks.narrowing import seen_at
from rules.language.derived import Derivation
from rules.language.evaluate import Figure
from rules.language.run import chains
from rules.language.run.state import Verb
from rules.language.syntax import fields, formulas
from rules.language.syntax.definition import Definition
from rules.language.vocabulary import Reading, Trigger

OPENING = """# The rule language

[House rules](house-rules.md) teaches it, and the [cookbook](cookbook.md) has rules to copy.

## Fields

Only `name` is required, and a rule with only a `text` is a note. A field that takes names takes one, a list, or several
between commas. Every condition that is given must hold. An amount is a number or a formula.

- A rule with `on` or `after` **fires**. One with steps, a test, a `cost`, `lasts` or `limit` and no event is **used**,
  with `/power use`. Any other is **always on**.
- The modifiers of a rule that is used or fires go to its character for `lasts`, unless its `roll` fails. To modify somebody
  else, inflict a condition.
- The fields about the roll narrow the modifiers; in a rule that fires and has none, they narrow the event.
- `ally` or `foe` in front of an event with a weapon in hand, as in `ally rolls` or `foe misses`, fires for each who sees it
  happen. `target` is then whom it happened to. Outside a scene, the players' characters are allies and nobody is a foe. What is
  rolled in secret has no witnesses.
- A period is a `turn` (or round), `minute`, `hour`, `scene`, `night` (or day), `session`, `month` or `story`. A duration or a
  limit can also be in weeks.
- A roll that says `unmodified` gets no modifiers.
"""  # noqa: E501
FORMULAS = """## Formulas

| write | meaning |
|---|---|
| `+ - * /`, brackets | Whole numbers. Division rounds toward minus infinity, and `up(a / b)` rounds up. |
| `2d6`, `4d6kh3`, `(Level)d6` | Dice. A trait, `max`, `start` and an always-on `if` cannot roll them. |
| `min(a, b)`, `max(a, b)`, `median(a, b, c)` | The least, the greatest, and the middle one. |
| `< <= = != >= >`, `and`, `or`, `not` | 1 for yes and 0 for no. Any number but 0 is a yes. |
| `if(test, a, b)`, `pick(n, a, b, c)` | One of two; the nth of several. |
| `Blood Potency`, `'Science (Biology)'` | A trait, pool or figure. The longest known name wins, and quotes force one. A trait that the sheet lacks is its default, or 0. A d20 ability is its score, and a feat on the sheet is 1. |
| `HP`, `HP.max`, `Strength.sheet` | What is left in a pool; its size; a rating before modifiers. |
| `target.Resolve`, `source.Level` | The other party's. In a condition, the inflicter's at the time. |
| `book` | In `set`: what the figure would otherwise be. |
| `is vampire`, `target is stunned`, `is not npc`, `in combat` | A kind, a condition or a state. |
| `Clan is Daeva` | A word on the sheet. |
| `roll is attack` | A tag or trait of the roll, or a circumstance. |
| `attacks this turn`, `'becomes shaken' this session`, `uses this scene` | How often an event has happened to the character, or this rule has been used. |
| `amount of loses SAN this night` | What an event's amounts have come to. In both, the one in hand counts under `after`, and not under `on`. |

A `set` that is a plain number or builds on `book` has the last word. Any other takes the place of the book's formula, and
modifiers count on top of it. The fields about the roll can narrow only a figure that has a roll, a weapon, damage or tags in
hand; for any other they are refused.

## Steps

A step is `[if FORMULA:] [subject] verb [amount] [words]`, and a verb may end in `s`. An amount is numbers and dice, or a
formula in brackets. Damage is rolled once for all whom a step reaches. `for 2 turns` ends with its bearer's second turn
after this one, and `until next turn` as their next turn starts.

| subject | who |
|---|---|
| none | The rule's character. |
| `target` | The other party: whom it is used on, whom one attacks, or who attacks one. |
| `source` | In a condition, whoever inflicted it. |
| `allies`, `foes`, `everyone` | Of those in the scene whom players can see. |
| `an ally`, `a foe`, `a bystander` | One of them, whom an ST picks with a button. |
"""  # noqa: E501


def _table(heading, rows):
    cells = (" | ".join(str(cell).replace("|", "\\|") for cell in row) for row in [heading, *rows])
    first, *rest = (f"| {line} |" for line in cells)
    return [first, "|---" * len(heading) + "|", *rest, ""]


def _fields():
    body = ast.parse(inspect.getsource(Definition)).body[0].body
    for node, after in pairwise(body):
        if isinstance(node, ast.AnnAssign):
            assert isinstance(after, ast.Expr), f"The field {node.target.id} needs a docstring"
            name = node.target.id.removesuffix("_")
            sections = ", ".join(key for key, known in fields.FIELDS.items() if name in known)
            yield f"`{name}`", sections, " ".join(after.value.value.split())


def _in_hand(moment):
    return ", ".join([*moment.gives, *["tags"] * moment.sees_tags, *seen_at(moment) & {"target"}])


def _provided(kind, game):
    """What the rules of one game provide, or with `None` those of every game."""
    rules = (rule for rule in catalog().values() if (rule.ruleset is None) == (game is None))
    things = (thing for rule in rules if rule.fits(game) for thing in rule.vocabulary)
    return list(
        {thing.name: thing for thing in reversed([*things]) if isinstance(thing, kind)}.values()
    )[::-1]


def _words(game):
    """The tables of verbs, events, names and figures that a game adds."""
    events = [
        (
            f"`{t.name} {t.noun.upper()}`".replace(" `", "`"),
            t.text,
            _in_hand(t),
            ", ".join(t.changes),
        )
        for t in _provided(Trigger, game)
    ]
    names = [
        (
            f"`{r.name}{' is …' if r.words else ''}`",
            r.text,
            "" if r.read else r.needs or "",
        )
        for r in _provided(Reading, game)
    ]
    figures = [(f"`{f.name}`", f"`{f.book}`", f.text, _in_hand(f)) for f in _provided(Figure, game)]
    figures += [
        (f"`{d.name}`", f"`{d.book}`", "On the sheet.", "") for d in _provided(Derivation, game)
    ]
    tables = {
        ("step", "meaning"): [(f"`{v.example}`", v.text) for v in _provided(Verb, game)],
        ("event", "when", "has in hand", "a step can change"): events,
        ("name", "meaning", "needs in hand"): names,
        ("figure", "the book's formula", "meaning", "has in hand"): figures,
    }
    return [line for heading, rows in tables.items() if rows for line in _table(heading, rows)]


def language_page():
    lines = [OPENING, *_table(("field", "of a", "meaning"), _fields()), FORMULAS]
    lines += ["## In every game", "", *_words(None)]
    for game in GAMES.values():
        table = Table({}, None)
        table.config.ruleset = next(iter(game.rulesets))
        names = Names(table)
        lines += [f"## In {game.id}", "", *_words(game.id)]
        for what, words in (("Tags", names.tags), ("Conditions", names.conditions)):
            lines += [f"{what}: {', '.join(f'`{word}`' for word in words)}.", ""]
    limits = [
        ("a table's own rules, pools and tables", load.RULE_LIMIT),
        ("characters in a formula or a step", formulas.LENGTH_LIMIT),
        ("numbers and names in a formula", formulas.OPERAND_LIMIT),
        ("depth of its brackets", formulas.DEPTH_LIMIT),
        ("steps or names in a field", fields.LIST_LIMIT),
        ("rows of a table", fields.ROW_LIMIT),
        ("characters in a text", fields.TEXT_LIMIT),
        ("depth of rules that set each other off; deeper ones do not fire", chains.CHAIN_DEPTH),
        ("rules that fire in one such chain, each once for a character", chains.CHAIN_LIMIT),
    ]
    return [*lines, "## Limits", "", *_table(("limit", "at most"), limits)[:-1]]
