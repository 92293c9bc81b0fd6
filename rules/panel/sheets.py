"""Making a character, and filling in a sheet, through forms and menus."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from rules.characters import commands
from rules.characters.lookup import maybe_acting
from rules.characters.traits import MORTAL, Kind, Trait, dots, has_trait
from rules.combat import gear
from rules.combat.inventory import book_items
from rules.engine.buttons import handler
from rules.engine.context import Context
from rules.engine.messages import ITEM_LIMIT, Field, Item, Menu
from rules.engine.names import NAME_LIMIT
from rules.engine.refusal import Refusal
from rules.engine.text import fold, listing, numeral
from rules.panel.choosing import items
from rules.panel.entries import PANEL, Entry, SheetParts
from rules.panel.pages import sheet_page
from rules.panel.routes import NEW

_FIELD_LIMIT = 5


@handler(NEW.name)
def _open_form(ctx: Context) -> None:
    fields = [Field("Name", value=ctx.caller.name[:NAME_LIMIT])]
    if len(kinds := ctx.table.rules.provided(Kind)) > 1:
        names = sorted((kind.name for kind in kinds.values()), key=lambda name: name != MORTAL.name)
        fields.append(Field("Kind", items=items(names), value=MORTAL.name))
    ctx.form = _create.form("A new character", fields)


@handler("play.create")
def _create(ctx: Context, name: str, kind: str = "") -> None:
    before = maybe_acting(ctx, None)
    commands.create(ctx, name, kind or None, "", npc=False, player=ctx.caller.user, force=False)
    # At a locked table there is nobody yet: an ST approves first.
    if (character := maybe_acting(ctx, None)) and character is not before:
        ctx.show_page(sheet_page(ctx, character))
        ctx.update_follows = True


def traits_of(panel: SheetParts, tag: str) -> list[Trait]:
    """The rated traits with this tag, or under this heading, that the character can have."""
    return [
        trait
        for trait in panel.table.rules.provided(Trait).values()
        if trait.role == "rated" and tag in (trait.group, *trait.tags)
        if has_trait(panel.table, panel.character, trait)
    ]


def write(panel: SheetParts, written: Iterable[str]) -> None:
    if not (text := ", ".join(written)):
        raise Refusal(f"That is what {panel.character.name}'s sheet already says.")
    commands.set_traits(panel.ctx, text, panel.who, None, False)


def bracketed(*names: str) -> str:
    """Names typed into a form, as a sheet takes them after a trait."""
    if any(sign in name for name in names for sign in "()[],;"):
        raise Refusal("Give one name, without brackets or commas.")
    return f"({', '.join(dict.fromkeys(names))})"


def by_trait(
    panel: SheetParts, label: str, now: dict[str, int], values: Sequence[int] = ()
) -> Entry:
    """A form with a field for each of up to five traits: a menu of `values`, or else a box."""

    def field(name: str) -> Field:
        offered = items(sorted({*values, now[name]})) if values else []
        return Field(name, value=str(now[name]), items=offered)

    def run(*answers: str) -> None:
        given = zip(now, map(str.strip, answers), strict=True)
        write(panel, (stated(name, text) for name, text in given if text != str(now[name])))

    def stated(name: str, text: str) -> str:
        # The form shows a pool's size, and one lower number would say what is left in it.
        trait = panel.table.rules.provided(Trait).get(fold(name))
        is_size = trait and trait.role == "pool" and text.isdecimal()
        return f"{name} {text}/{text}" if is_size else f"{name} {text}"

    return Entry(label, label, run, ", ".join(now), form=lambda: list(map(field, now)))


def by_rating(
    panel: SheetParts, label: str, traits: Sequence[Trait], ratings: Sequence[int]
) -> Iterator[Entry]:
    """Forms with a field for each of up to five ratings, in which the traits at it are ticked."""
    for start in range(0, len(traits), ITEM_LIMIT):
        part = traits[start : start + ITEM_LIMIT]
        span = f": {part[0].name} to {part[-1].name}" if len(part) < len(traits) else ""
        run, form = partial(_rate, panel, part, ratings), partial(_ticks, panel, part, ratings)
        yield Entry(f"{label} {start}", label + span, run, listing(t.name for t in part), form=form)


def _ticks(panel: SheetParts, traits: Sequence[Trait], ratings: Sequence[int]) -> list[Field]:
    names, sign = [trait.name for trait in traits], "+" * traits[0].is_bonus
    return [
        Field(
            f"At {sign}{numeral(rating)}{traits[0].unit}",
            "None",
            required=False,
            value="\n".join(name for name in names if _written(panel, name) == rating),
            items=items(trait.name for trait in traits if rating <= trait.most),
            most=len(names),
        )
        for rating in ratings
    ]


def _written(panel: SheetParts, name: str) -> int | None:
    return panel.character.traits.get(name)


def _rate(panel: SheetParts, traits: Sequence[Trait], ratings: Sequence[int], *ticks: str) -> None:
    written = []
    for trait in traits:
        now = _written(panel, trait.name)
        at = [
            n for n, names in zip(ratings, ticks, strict=True) if trait.name in names.splitlines()
        ]
        # Its old tick may be left standing beside the new one.
        if len(new := [rating for rating in at if rating != now]) > 1:
            raise Refusal(f"{trait.name} is ticked at both {new[0]} and {new[1]}. Pick one.")
        if new or (now in ratings and not at):
            written.append(f"{trait.name} {new[0] if new else trait.default}")
    write(panel, written)


def sheet_dots(panel: SheetParts, names: Iterable[str]) -> dict[str, int]:
    return {name: dots(panel.table, panel.character, name) for name in names}


@PANEL.adds(SheetParts, order=10)
def _in_any_game(panel: SheetParts) -> Iterator[Entry]:
    table, character = panel.table, panel.character
    known = table.rules.provided(Trait).values()
    if words := [trait for trait in known if trait.choices and trait.suits(character)]:
        yield by_word(panel, {trait.name: trait.choices for trait in words[:_FIELD_LIMIT]})
    if book := book_items(table):
        yield Entry(
            "gear",
            "Take up a weapon or gear",
            lambda item: gear.add(panel.ctx, item, panel.who),
            menu=lambda: Menu("What?", [Item(name, name, text) for name, text in book.items()]),
        )
    yield Entry(
        "typed",
        "Anything else",
        lambda text: write(panel, [text]),
        "Type traits, or paste a sheet",
        form=lambda: [Field("Traits", "A name and a number, with commas between", long=True)],
    )


def by_word(panel: SheetParts, choices: Mapping[str, Sequence[str]]) -> Entry:
    """A form with a menu of the usual words for each of up to five traits."""
    notes = panel.character.notes

    def field(name: str) -> Field:
        now = notes.get(name, "")
        offered = items(dict.fromkeys([*choices[name], *[now[:100]] * bool(now)]))
        return Field(name, required=False, value=now, items=offered)

    def run(*answers: str) -> None:
        given = zip(choices, answers, strict=False)
        write(
            panel, (f"{name}: {word}" for name, word in given if word not in ("", notes.get(name)))
        )

    label = ", ".join(choices)
    return Entry(label, label, run, form=lambda: list(map(field, choices)))
