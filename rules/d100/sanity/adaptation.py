"""Counts the losses in a row by which a character adapts to violence or to helplessness."""

from rules.characters.lookup import by_id
from rules.characters.privacy import say_about
from rules.characters.traits import Trait
from rules.d100.sanity.losses import SanityLost
from rules.d100.sanity.parse_loss import SOURCES
from rules.d100.sheets.traits import INCIDENTS
from rules.engine.rule import Rule
from rules.engine.text import bold
from rules.language.evaluate import Figure
from rules.language.vocabulary import Trigger
from rules.model.events import Facts, fire

ADAPTED_AT = 3
_ADAPTABLE = {SOURCES[source]: source for source in ("violence", "helplessness")}
_COUNTS = {tag: f"{source.title()} incidents" for tag, source in _ADAPTABLE.items()}

ADAPTATION = Rule(
    "adaptation",
    "Adaptation",
    "A SAN loss can name its source, as in 0/1d4 violence. Three losses in a row to violence, or "
    "to helplessness, adapt a character to it, and those SAN tests then always succeed. Insanity "
    "or a disorder from that source starts its count again. Nobody adapts to the unnatural.",
    ruleset="d100",
    rulings=(
        "Projecting a loss works the count out again, but it does not undo an adaptation.",
        "An unseen loss is not counted, since the sheet would show it. Nor is an NPC's.",
        "A veteran starts adapted with Violence incidents 3 on the sheet, and pays nothing more.",
    ),
)
TOLL = Figure("Adaptation toll", "1d6", "What adapting costs: CHA and each Bond, or POW.")
ADAPTS = Trigger(
    "adapts", "A character adapts, at a toll of `amount`.", ("amount",), sees_tags=True
)
ADAPTATION.provides(
    TOLL,
    ADAPTS,
    *(
        Trait(name, INCIDENTS, most=ADAPTED_AT, unit=f" of {ADAPTED_AT}")
        for name in _COUNTS.values()
    ),
)


@ADAPTATION.on(SanityLost)
def _count(event: SanityLost) -> None:
    ctx, san_loss, name = event.ctx, event.san_loss, _COUNTS.get(event.san_loss.source)
    character = by_id(ctx, san_loss.character)
    if name is None or san_loss.unseen or character.is_npc:
        return
    if (before := character.traits.get(name, 0)) >= ADAPTED_AT:
        return
    if san_loss.incidents is None:
        san_loss.incidents = before
    is_shaken = san_loss.is_insanity or san_loss.is_disorder
    after = 0 if is_shaken else san_loss.incidents + bool(san_loss.loss)
    if after == before:
        return
    character.traits[name] = after
    say_about(ctx, character, f"{name} {before} → {after} of {ADAPTED_AT}", style="note")
    if after == ADAPTED_AT:
        source = _ADAPTABLE[san_loss.source]
        say_about(ctx, character, bold(f"{character.name} is adapted to {source}."))
        facts: Facts = {"amount": max(0, TOLL.of(ctx.table, character))}
        fire(ctx, ADAPTS.name, character, tags=[san_loss.source], facts=facts)
