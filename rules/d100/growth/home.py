"""`/home`: a pursuit between operations, which is any used rule that counts as `home`."""

from msgspec import Struct

from rules.characters.adjustments import written_rating
from rules.characters.lookup import acting
from rules.characters.traits import Trait, spellings
from rules.d100.checks.parse import tested_trait
from rules.d100.growth.improvement import improve, is_skill
from rules.d100.sheets.bonds import bonds_of
from rules.d100.sheets.fields import tags_of
from rules.d100.sheets.mind import pin_sanity
from rules.d100.sheets.traits import STATS
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.names import new_name, pick, pick_name, suggest
from rules.engine.refusal import Refusal, within
from rules.engine.replay import replayable
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.text import code, fold
from rules.language.data_rule import DataRule
from rules.language.evaluate import Figure, Scope
from rules.language.run.activate import activate
from rules.language.run.state import Run, Verb
from rules.language.syntax.steps import Step
from rules.language.use import UNCONFIRMED
from rules.model.limits import use_limited
from rules.model.periods import Period

HOME = Rule(
    "home-scenes",
    "Home scenes",
    "Between operations each character follows one pursuit, with /home. Most cost a point of a "
    "Bond, and none takes SAN above POW × 5. A table adds a pursuit as a used rule with "
    'counts_as = "home".',
    ruleset="d100",
    rulings=(
        "One pursuit a session. An ST allows another with force.",
        "The figures are those of Cthulhu Eternal's Modern Age SRD, unless a pursuit says not.",
    ),
)
_VERDICTS = {"exceptional": "a critical success", "botch": "a fumble"}


class Pursuit(Struct, omit_defaults=True):
    """`/home`, as it was typed."""

    name: str
    bond: str | None = None
    about: str = ""
    modifier: int = 0


def _pursuits(table: Table) -> dict[str, DataRule]:
    every = table.rules.provided(DataRule).values()
    return {
        data.title: data
        for data in every
        if "home" in data.definition.counts_as and data.definition.is_used
    }


def home(ctx: Context, pursuit: Pursuit, who: str | None, force: bool) -> None:
    HOME.require(ctx.table)
    ctx.force(force)
    _pursue(ctx, acting(ctx, who), pursuit)


@replayable("home")
def _pursue(ctx: Context, character: Character, pursuit: Pursuit) -> None:
    data = pick(pursuit.name, _pursuits(ctx.table), "pursuit")
    if within("The modifier", pursuit.modifier, -100, 100) and not data.definition.roll:
        raise Refusal(f"{data.title} takes no roll, and so no modifier.")
    scope = _scope(ctx.table, character, data, pursuit)
    if not (data.suits(scope) and data.holds(scope.fresh())):
        ctx.limit(f"{data.title} is not open to {character.name} now.")
    refusal = f"{character.name} has had a home scene this session."
    use_limited(ctx, character, "home", Period.SESSION, refusal)
    verdicts = activate(Run(ctx, data, scope, is_chosen=True), modifier=pursuit.modifier)
    outcome = "".join(f", {_VERDICTS.get(one, f'a {one}')}" for one in verdicts)
    ctx.result.title(f"{character.name} at home: {data.title}{outcome}")
    if data.definition.unconfirmed:
        ctx.result.note(UNCONFIRMED)


def _scope(table: Table, character: Character, data: DataRule, pursuit: Pursuit) -> Scope:
    """All that the pursuit needs is asked for before the roll, which a refusal would take back."""
    scope = Scope(table, character, rule=data.title)
    scope.tags.add(*data.definition.counts_as)
    if pursuit.bond:
        whose = f"Bond of {character.name}'s"
        scope.facts["bond"] = (pick_name(pursuit.bond, bonds_of(table, character), whose),)
    trains = any(step.verb == "improve" for step in data.steps)
    if pursuit.about and trains:
        name = _trainable(table, character, pursuit.about)
        scope.facts |= {"trait": (name,), "score": written_rating(table, character, name)}
        scope.tags.add(fold(name), *tags_of(table, name))
    elif pursuit.about:
        scope.facts["about"] = (new_name(pursuit.about),)
    elif trains or any(step.verb == "befriend" and not step.words for step in data.steps):
        what = "which stat or skill" if trains else "with whom"
        raise Refusal(f"Say {what}, with the ", code("about"), " option.")
    return scope


def _trainable(table: Table, character: Character, typed: str) -> str:
    name = tested_trait(table, character, typed)
    if name == "Unnatural" or not (name in STATS or is_skill(table, name)):
        raise Refusal(f"No training improves {name}.")
    return name


def _improve(run: Run, subject: Character, _: Step, gain: int) -> None:
    table, about = run.ctx.table, run.scope.facts.get("trait")
    known = {fold(name): name for name in (*subject.traits, *STATS)}
    known |= {key: trait.name for key, trait in table.rules.provided(Trait).items() if trait.tags}
    rolled = (known[tag] for tag in run.scope.tags if tag in known and tags_of(table, known[tag]))
    name = about[0] if isinstance(about, tuple) else next(rolled, "")
    if name == "POW":
        pin_sanity(table, subject)
    if name:
        improve(run.ctx, subject, name, gain)
    elif run.is_chosen:
        raise Refusal(f"{run.data.title} needs a stat or a skill. Use ", code("/home"), ".")


HOME.provides(
    Figure("Recoverable SAN", "max(0, POW * 5 - SAN)", "The most SAN that a pursuit restores."),
    Verb(
        "improve",
        "improve 3d6",
        "Raises the stat or skill that was rolled, or that `/home` is about. `improve (-1)` "
        "lowers it.",
        _improve,
        True,
    ),
)


def suggest_pursuits(ctx: Context, typed: str) -> list[str]:
    return suggest(typed, _pursuits(ctx.table))


def suggest_subjects(ctx: Context, typed: str) -> list[str]:
    traits = dict.fromkeys(spellings(ctx.table.rules).values())
    return suggest(typed, (trait.name for trait in traits if trait.tags))
