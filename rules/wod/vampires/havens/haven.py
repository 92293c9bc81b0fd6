"""A vampire's own haven, and its dots."""

from collections.abc import Iterator

from msgspec import Struct

from rules.characters.edit_sheet import write_sheet
from rules.characters.lookup import acting, by_id
from rules.characters.privacy import is_private
from rules.characters.sheet import Section, SheetSections
from rules.characters.traits import Trait, dots
from rules.engine.character import Character
from rules.engine.confirmations import confirmation
from rules.engine.context import Context
from rules.engine.refusal import Refusal
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.text import bold, code, joined, listing
from rules.wod.vampires.havens.homes import Home, known_homes, mention, named_exactly, new_home
from rules.wod.vampires.traits import VAMPIRE, VAMPIRES, acting_vampire

HAVENS = Rule(
    "havens",
    "Havens",
    "A haven's Size, Security and Location are recorded with /haven set. Dots on the sheet are "
    "safe from an ST's whim, as a home bought with Resources is not. Size is the space proofed "
    "against the sun and other vampires; Security is how well it is hidden as well as locked; "
    "Location is what the site itself offers. The dots are also the respect that other vampires "
    "pay to its owner's law there. Two samples: a penthouse behind a keyed elevator, with cameras, "
    "bead curtains against the Obfuscated and speakers against sharp ears; and a steel box that "
    "sinks into a flooded elevator shaft whenever the elevator moves by day.",
    ruleset="gritty",
)
ASPECTS = {f"Haven {aspect}": aspect for aspect in ("Size", "Security", "Location")}
HAVENS.provides(*(Trait(name, "Haven", most=5, kinds=(VAMPIRE,)) for name in ASPECTS))


class HavenChange(Struct):
    vampire: str
    name: str
    traits: str


def haven_of(table: Table, vampire: Character) -> Home | None:
    return next((home for home in table.all(Home) if home.haven_of == vampire.id), None)


def set_haven(ctx: Context, name: str | None, ratings: list[int | None], who: str | None) -> None:
    """`ratings` are in the order of `ASPECTS`; `None` leaves one as it is."""
    HAVENS.require(ctx.table)
    vampire = acting_vampire(ctx, who, "keep a haven")
    pairs = zip(ASPECTS, ratings, strict=True)
    traits = ", ".join(f"{aspect} {rating}" for aspect, rating in pairs if rating is not None)
    if not (name or traits):
        raise Refusal("Give the haven a name, or dots in size, security or location.")
    home = named_exactly(ctx, name) if name else None
    if home is not None and vampire.id not in home.dwellers:
        ctx.require_st(f"make a haven of {home.name}, where {vampire.name} does not live")
    _apply_change.request(ctx, HavenChange(vampire.id, name or "", traits))


@confirmation("haven.set", HavenChange)
def _apply_change(ctx: Context, change: HavenChange) -> None:
    vampire = by_id(ctx, change.vampire)
    if is_private(ctx.table, vampire):
        ctx.hide()
    ctx.is_sheet_edit = True
    ctx.result.note(joined(write_sheet(ctx, vampire, change.traits).changes))
    home = haven_of(ctx.table, vampire)
    if change.name:
        if home is not None:
            home.haven_of = ""
        home = named_exactly(ctx, change.name) or new_home(ctx, change.name)
        home.haven_of = vampire.id
        home.dwellers = list(dict.fromkeys([*home.dwellers, vampire.id]))
    ctx.result.title(f"{vampire.name}'s haven", f": {mention(ctx, home)}" if home else "")
    ctx.result.say(_ratings(ctx.table, vampire))


def _ratings(table: Table, vampire: Character) -> str:
    return " · ".join(f"{ASPECTS[name]} {dots(table, vampire, name)}" for name in ASPECTS)


def show(ctx: Context, who: str | None) -> None:
    """A character's haven, and the places where they live or are welcome."""
    VAMPIRES.require(ctx.table)
    table, character = ctx.table, acting(ctx, who)
    haven = haven_of(table, character)
    ctx.reply.title(f"{character.name}'s haven", f": {haven.name}" if haven else "")
    if haven or any(dots(table, character, name) for name in ASPECTS):
        ctx.reply.say(_ratings(table, character))
    else:
        ctx.reply.say("None on record. A vampire records one with ", code("/haven set"), ".")
    homes = known_homes(ctx).values()
    for heading, names in (
        ("Lives in", [home.name for home in homes if character.id in home.dwellers]),
        ("Invited into", [home.name for home in homes if character.id in home.invited]),
        ("Now inside", [home.name for home in homes if character.id in home.inside]),
    ):
        if names:
            ctx.reply.say(bold(heading), " ", listing(names))


@HAVENS.adds(SheetSections)
def _on_the_sheet(sections: SheetSections) -> Iterator[Section]:
    if home := haven_of(sections.table, sections.character):
        yield Section("Sleeps at", home.name, for_sts=home.secret)
