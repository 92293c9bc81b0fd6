"""Reads a sheet's `Spells: Fireball, Shield` as one list, though it is not in quotes."""

import re

from rules.characters.edit_sheet import SheetTyped
from rules.characters.optional_traits import optional_named
from rules.characters.parse_traits import in_quotes
from rules.characters.traits import spellings
from rules.d20.spells.casting import CASTING, KNOWN, SPELL
from rules.engine.text import fold, listing, shorten
from rules.language.usables import usables

_OPENING = re.compile(rf'{KNOWN} ?[:=] ?(?P<first>[^"“:\d]+)', re.IGNORECASE)


@CASTING.on(SheetTyped, order=20)
def _join_spells(typed: SheetTyped) -> None:
    """The list goes on for as long as it names nothing else, so gear or feats may follow it."""
    phrases = typed.phrases
    is_listing = typed.bookmark.heading == KNOWN
    if not is_listing and not any(map(_OPENING.fullmatch, phrases)):
        return
    spells = {fold(one.name) for one in usables(typed.ctx.table.rules) if SPELL in one.tags}
    kept: list[str] = []
    listed: list[str] = []
    for phrase in phrases:
        opening = _OPENING.fullmatch(phrase)
        goes_on = is_listing and (fold(phrase) in spells or _is_unknown(typed, phrase))
        is_listing = goes_on or opening is not None
        (listed if is_listing else kept).append(opening["first"] if opening else phrase)
    typed.bookmark.continue_under(KNOWN, is_listing)
    if lacking := [name for name in listed if fold(name) not in (*spells, "none")]:
        names = shorten(listing(lacking), 200)
        typed.report.remarks.append(f"No rule plays {names}: kept on the list of spells.")
    typed.text = "; ".join(kept + [f"{KNOWN}: {in_quotes(', '.join(listed))}"] * bool(listed))


def _is_unknown(typed: SheetTyped, phrase: str) -> bool:
    """Whether it is a bare name that means nothing else on a sheet. Weapons are gone already."""
    rules = typed.ctx.table.rules
    is_trait = fold(phrase) in spellings(rules) or optional_named(
        rules, phrase, typed.character.kind
    )
    return not (is_trait or re.search(r'[\d:="]', phrase))
