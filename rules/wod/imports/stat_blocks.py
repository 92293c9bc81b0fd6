"""Rewrites the lines that the books print in ways of their own, as they would be typed."""

import re

from rules.characters.edit_sheet import SheetTyped
from rules.characters.traits import spellings
from rules.engine.text import fold
from rules.wod.traits import TRAITS

_PER_TURN = re.compile(r"\b(\w+)(?: max)? ?/ ?(?:per )?turn:? ?(\d+) ?/ ?(\d+)", re.I)
_COLUMN = r"(?:damage|dmg|range|shots|clip|size|special|dice pool|initiative|init|strength|cost)"
_TABLE_HEAD = re.compile(
    rf"\bweapons ?/ ?attacks\b:?|\b(?:type|attack|weapon|name)(?:[ |]+{_COLUMN}\b){{2,9}}", re.I
)
_DAMAGE = r"(?<=[^\W\d]|[\d)]) (\d) ?\(?([BLA])\)?"
_CELL = r"(?:[\d/+-]{1,12}|[Nn]/[Aa])(?![^\s,;])"
_QUALITY = r"[89][ -]again|piercing \d"
# A row ends in its dice pool. Where a paste has joined the rows, only figures can be cells.
_ROW = re.compile(
    rf"{_DAMAGE}( {_CELL}(?![^\n]*\d ?\(?[BLA]\b)[^:\n]{{0,80}}$| (?:{_QUALITY}|{_CELL})"
    rf"(?: (?:{_QUALITY}|{_CELL})){{0,8}})",
    re.M,
)
_RANGE_AND_SHOTS = re.compile(r" \d+/\d+/\d+ \d+(?:\+1)? \S")
_WITH_MERIT = re.compile(
    r"^((?:Initiative|Speed|Defense|Health):? \d+(?: \([^()]{1,40}\))?) with [^\d,;:]{1,60}$"
)
_NAMED_ARMOR = re.compile(
    r"\barmou?r:? (\d+/\d+) \((?!size|bulletproof|defense|speed)([^\W\d][^\d(),;]{0,40})\)", re.I
)

# The printed sheet labels each row of Attributes, and each group with its points or its penalty.
_ROW_LABEL = re.compile(
    r"^(?:power|finesse|resistance):? "
    r"(?=(?:intelligence|wits|resolve|strength|dexterity|stamina)\b)",
    re.I,
)
_GROUP = re.compile(
    r"^(mental|physical|social) ?\((?:\d{1,2}(?: dots| points)?|[-−–]\d unskilled)\):?$",
    re.I | re.M,
)


@TRAITS.on(SheetTyped, order=-10)
def _as_typed(typed: SheetTyped) -> None:
    known = spellings(typed.ctx.table.rules)

    def pool_and_rate(found: re.Match[str]) -> str:
        pool, rate = f"{found[1]} {found[2]}", f"{found[1]} per turn"
        return f"{pool}, {rate} {found[3]}" if fold(rate) in known else pool

    def rewritten(line: str) -> str:
        line, quote, words = line.partition('"')
        line = _WITH_MERIT.sub(r"\1", _ROW_LABEL.sub("", line))
        line = _ROW.sub(_weapon, _TABLE_HEAD.sub(",", _PER_TURN.sub(pool_and_rate, line)))
        return _NAMED_ARMOR.sub(r"Armor: \2 \1", line) + quote + words

    typed.text = "\n".join(map(rewritten, _GROUP.sub(r"\1:", typed.text).splitlines()))


def _weapon(row: re.Match[str]) -> str:
    """Range, shots and the dice pool are passed over: an attack works out its own pool."""
    name = row.string[max(row.start() - 10, 0) : row.start()]
    is_gun = _RANGE_AND_SHOTS.search(row[3]) and "bow" not in fold(name)
    qualities = ", ".join(["firearm"] * bool(is_gun) + re.findall(_QUALITY, row[3], re.I))
    return f" {row[1]}{row[2]}" + (f" ({qualities})," if qualities else ",")
