"""Matches each entry of a typed sheet to a trait."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.characters.optional_traits import optional_key, optional_named, optional_spellings
from rules.characters.parse_traits import Entry
from rules.characters.prose import is_heading
from rules.characters.traits import CUSTOM, Trait, custom_traits, spellings, trait_named
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.names import NAME_LIMIT, ambiguous, nearest, new_name
from rules.engine.refusal import Refusal
from rules.engine.text import fold, quoted

NOTE_MARK = " (note)"
"""Tells an exported note called `Player` from the file's own field of that name."""
_MOST_WORDS = 8
"""In the name of one of a game's traits."""


def split_entries(ctx: Context, entry: Entry) -> Iterator[Entry]:
    """Undo what a paste into one line does: `Clan: Daeva Skills: Brawl 3` is two entries."""
    known = spellings(ctx.table.rules)
    is_optional = optional_key(entry.name) in optional_spellings(ctx.table.rules)
    if entry.is_quoted or is_optional or fold(entry.name) in known:
        yield entry
        return
    worded = "|".join(re.escape(name) for name, trait in known.items() if trait.role == "word")
    name = entry.name
    pieces = re.split(rf"\s+(?=(?:{worded})\s*:)", name, flags=re.I) if worded else [name]
    yield from map(Entry, pieces[:-1])
    name = pieces[-1]
    opening = re.match(rf"(?:{worded})\b", name, flags=re.I) if worded else None
    if entry.number is not None and fold(name) not in known and (opening or ":" in name):
        words = name.split()
        starts = range(max(1, len(words) - _MOST_WORDS), len(words))
        cuts = (at for at in starts if fold(" ".join(words[at:])) in known)
        after_heading = len(name.rpartition(":")[0].split())
        # `Fighting Style: Boxing 2` keeps its label, and `Merits: Resources 2` drops it.
        labels = name.split(":")[:-1]
        if not opening and labels and not is_heading(labels[-1]):
            after_heading = len(":".join(labels[:-1]).split())
        at = next(cuts, after_heading)
        if opening and at > 1:
            yield Entry(re.sub(r"(?<=[^:])\s+\S+:$", "", " ".join(words[:at])))
        name = " ".join(words[at:]) or name
    elif entry.number is None and is_heading(name.partition(":")[0]):
        # `Specialties: Brawl (Claws)` names a trait, though with no rating.
        listed = name.partition(":")[2].strip()
        is_optional = optional_key(listed) in optional_spellings(ctx.table.rules)
        name = listed if fold(listed) in known or is_optional else name
    yield replace(entry, name=name)


def match_trait(ctx: Context, character: Character, entry: Entry, remarks: list[str]) -> Trait:
    """The game's trait, or else a custom one, which `remarks` is told of."""
    known = spellings(ctx.table.rules)
    if entry.is_quoted:
        label, _, entry.name = entry.name.partition(": ")
        label = re.sub(f"(?i){re.escape(NOTE_MARK)}$", "", label)
        return _match_label(known, label, entry.name)
    if optional := _match_optional(ctx, character, entry):
        return optional
    if entry.number is None and (worded := _match_text_trait(known, entry)):
        return worded
    typed = fold(entry.name)
    own = {fold(trait.name): trait for trait in custom_traits(ctx.table, character)}
    if exact := own.get(typed) or known.get(typed):
        return exact
    begun = {trait for name, trait in (known | own).items() if name.startswith(typed)}
    suited = {trait for trait in begun if trait.suits(character)} or begun
    if len(suited) > 1:
        raise ambiguous(entry.name, sorted(trait.name for trait in suited))
    if suited:
        return suited.pop()
    guess = nearest(entry.name, (trait.name for trait in known.values()))
    maybe = f" Did you mean {guess}?" if guess else ""
    if entry.number is None:
        hint = maybe or ' If it is part of a list, put the list in quotes: Label: "one, two".'
        raise Refusal(f"{quoted(entry.name)} needs a rating after it.{hint}")
    name = new_name(entry.name, "trait's name")
    name = name.title() if name.islower() or (name.isupper() and len(name) > 4) else name
    remarks.append(f"{name} is not one of this game's traits: kept as a custom trait.{maybe}")
    return trait_named(ctx.table, name)


def _match_optional(ctx: Context, character: Character, entry: Entry) -> Trait | None:
    """Under the spelling that the sheet has for it already, or else the game's."""
    rules, kind = ctx.table.rules, character.kind
    if fold(entry.name) in spellings(rules):
        return None
    # `Fighting Style (Boxing)`.
    whole = optional_spellings(rules).get(optional_key(" ".join((entry.name, *entry.brackets))))
    if entry.brackets and whole and optional_named(rules, whole.name, kind):
        entry.name, entry.brackets = whole.name, ()
    if (found := optional_named(rules, entry.name, kind)) is None:
        return None
    own = (n for n in character.traits if "(" not in n and optional_named(rules, n, kind) is found)
    spelled = (n for n in found.aliases if optional_key(n) == optional_key(entry.name))
    return trait_named(ctx.table, next(own, next(spelled, found.name)))


def _match_label(known: dict[str, Trait], label: str, words: str) -> Trait:
    """The trait of `label: words`. One that the game lacks is kept as a note."""
    trait = known.get(fold(label)) or Trait(new_name(label, "label").title(), CUSTOM, "word")
    if trait.role != "word":
        raise Refusal(f"{trait.name} takes a rating, not {quoted(words)}.")
    return trait


def _match_text_trait(known: dict[str, Trait], entry: Entry) -> Trait | None:
    """`Clan Daeva` or `Concept: hacker`. Leaves only the value in the entry's name."""
    for label in re.finditer(r"\s*[:=]\s*|\s+", entry.name):
        if label.start() > NAME_LIMIT:
            break
        head, value = entry.name[: label.start()], entry.name[label.end() :]
        trait = _match_label(known, head, value) if label[0].strip() else known.get(fold(head))
        if trait is not None and trait.role == "word":
            entry.name = value + (f" ({', '.join(entry.brackets)})" if entry.brackets else "")
            return trait
    # A usual value needs no label: `Daeva`.
    typed = fold(entry.name)
    chosen = {trait for trait in known.values() if typed in map(fold, trait.choices)}
    return chosen.pop() if len(chosen) == 1 and typed not in known else None
