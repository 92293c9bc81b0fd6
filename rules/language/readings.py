"""The events, figures and names that formulas have in every game."""

from rules.characters.sheet import CONDITION
from rules.characters.traits import Kind
from rules.combat.damage_events import DAMAGE_TAKEN
from rules.combat.health import DamageSource, DamageType
from rules.engine.cache import survey
from rules.engine.character import Character
from rules.engine.table import Table
from rules.language.evaluate import OF_HEALTH, STATE, Figure
from rules.language.vocabulary import LANGUAGE, Reading, Subject, Trigger, language_of
from rules.model.events import OUTCOME_WORDS, ROLLED_AGAINST, ROLLS_INITIATIVE
from rules.model.periods import Period
from rules.model.scene import EXTRA_ACTIONS, members, scene_of, side_of
from rules.time.clock import MOST_HOURS

_STATES = ("npc", "player", "in combat", "in turn", *OF_HEALTH)
_TICKING = (Period.TURN, Period.SCENE, Period.NIGHT, Period.SESSION, Period.MONTH, Period.STORY)
_HIT: tuple[Subject, ...] = ("roll", "amount", "damage", "weapon")


@survey
def _state(table: Table, character: Character) -> tuple[str, ...]:
    words = (character.kind, "npc" if character.is_npc else "player")
    scene = scene_of(table, character)
    if scene is None or scene.paused:
        return words
    return (*words, "in combat", "in turn") if scene.turn == character.id else (*words, "in combat")


def others_around(table: Table, character: Character, *, allied: bool | None) -> list[Character]:
    """The others in a character's scene whom players can see and who are not dead."""
    scene, health = scene_of(table, character), table.rules.filled(CONDITION)
    return [
        other
        for other in (members(table, scene) if scene else ())
        if other.id != character.id and other.visibility == "seen"
        if allied in (None, side_of(table, other) == side_of(table, character))
        if not (health and health(table, other).is_dead)
    ]


def witnesses(table: Table, character: Character, *, allied: bool) -> list[Character]:
    """Whose ally or foe a character is. Outside a scene, the players' characters go together."""
    if scene_of(table, character):
        is_seen = character.visibility == "seen"
        return others_around(table, character, allied=allied) if is_seen else []
    health = table.rules.filled(CONDITION)
    return [
        other
        for other in (table.all(Character) if allied and not character.is_npc else ())
        if not (other.id == character.id or other.is_npc or other.away or scene_of(table, other))
        if not (health and health(table, other).is_dead)
    ]


def _round(table: Table, character: Character) -> int:
    scene = scene_of(table, character)
    return scene.round if scene else 0


def damage_words(table: Table) -> list[str]:
    return [*table.rules.provided(DamageType), *table.rules.provided(DamageSource)]


LANGUAGE.provides(
    Reading(
        STATE,
        f"What a bare `is` tests: a kind, a condition, or one of {', '.join(_STATES)}.",
        _state,
        words=lambda table: [*table.rules.provided(Kind), *_STATES],
    ),
    Reading("wounds", "Damage taken.", lambda t, c: language_of(t.game).wounds(t, c)),
    Reading("health left", "Open boxes, or HP.", lambda t, c: language_of(t.game).health(t, c)),
    Reading("allies", "Allies in the scene.", lambda t, c: len(others_around(t, c, allied=True))),
    Reading("foes", "Foes in the scene.", lambda t, c: len(others_around(t, c, allied=False))),
    Reading("round", "The round of the character's scene, or 0.", _round),
    Reading("total", "What the roll came to.", needs="roll"),
    Reading(
        "first total",
        "After a rule's own roll: the total of the roll that set the rule off.",
        needs="roll",
    ),
    Reading("margin", "By how much the roll made it; negative if it did not.", needs="roll"),
    Reading("rating", "The number that was rolled against.", needs="roll"),
    Reading(
        "outcome",
        "How the roll went. An exceptional success is a success too, and a botch a failure.",
        needs="roll",
        words=lambda _: OUTCOME_WORDS,
    ),
    Reading("amount", "The damage, healing or points in hand.", needs="amount"),
    Reading("damage", "The type or source of the damage.", needs="damage", words=damage_words),
    Reading("rank", "The `rank` of the rule that is being used, or 0."),
    Reading("targets named", "How many targets a rule with a `rank` is used on, or 0."),
    Reading("order named", "Which of the named targets is in hand, from 1."),
    Reading("chosen", "The number that the player picked for `choose`.", needs="chosen"),
    Figure(DAMAGE_TAKEN, 0, "What is added to damage that is past armor.", ("amount", "damage")),
    Figure(EXTRA_ACTIONS, 0, "How many more actions a character has on each turn."),
    Trigger("rolls", "The dice of any test have fallen.", ("roll", "weapon"), ("roll",)),
    Trigger(
        ROLLED_AGAINST,
        "Another's dice have fallen against the character, as in an attack. The roll is theirs.",
        ("roll", "weapon"),
        ("roll",),
    ),
    Trigger(
        "resists",
        "A power or a contest is turned on the character. `amount` is added to what they resist "
        "with, or to their own roll if that is `contested`.",
        ("amount",),
        ("amount",),
        sees_tags=True,
        sees_target=True,
    ),
    Trigger("attacks", "An attack is about to be rolled.", ("weapon",)),
    Trigger("hits", "An attack has hit, for `amount` before armor.", _HIT, ("amount", "damage")),
    Trigger("crits", "A hit is critical or exceptional.", _HIT, ("amount", "damage")),
    Trigger(
        "is hit",
        "An attack has hit the character, for `amount` before armor.",
        _HIT,
        ("amount", "damage"),
    ),
    Trigger("misses", "An attack has missed.", ("roll", "weapon")),
    Trigger("is missed", "An attack has missed the character.", ("roll", "weapon")),
    Trigger("takes damage", "Damage is past armor.", _HIT[1:], ("amount", "damage", "cancel")),
    Trigger(
        "takes trait damage",
        "Damage to a trait, which is among its tags.",
        ("amount",),
        ("amount", "cancel"),
        sees_tags=True,
    ),
    Trigger("drops", "A blow has left the character unconscious, dying or dead.", _HIT[1:]),
    Trigger("kills", "The character's blow has killed.", _HIT[1:]),
    Trigger(
        "heals",
        "Healing of any sort. By a rule, what that `counts_as` are the tags; in d20, `spell` or "
        "`rest`.",
        ("amount",),
        ("amount", "cancel"),
        sees_tags=True,
    ),
    Trigger("rests", "A rest of `amount` whole hours.", ("amount",)),
    Trigger("spends", "Points are paid.", ("amount",), ("amount",), "pool", sees_tags=True),
    Trigger(
        "gains", "Points are gained.", ("amount",), ("amount", "cancel"), "pool", sees_tags=True
    ),
    Trigger("loses", "Points are lost, and not spent.", ("amount",), ("amount", "cancel"), "pool"),
    Trigger(
        "becomes",
        "A condition begins.",
        (),
        ("cancel",),
        "condition",
        sees_tags=True,
        sees_target=True,
    ),
    Trigger("recovers from", "A condition has ended.", noun="condition", sees_target=True),
    Trigger(
        "uses a rule",
        "Any rule is used; what it `counts_as` are the tags.",
        sees_tags=True,
        sees_target=True,
    ),
    Trigger(
        "is targeted",
        "Another's rule is used on the character.",
        (),
        ("cancel",),
        sees_tags=True,
        sees_target=True,
    ),
    Trigger("uses", "A rule is used, or fires.", noun="rule", sees_tags=True, sees_target=True),
    Trigger(ROLLS_INITIATIVE, "Initiative is rolled, and the dice come to `amount`.", ("amount",)),
    Trigger(
        "hour end",
        f"An hour has passed, by the clock or in a rest. Of a longer time, the first {MOST_HOURS}.",
    ),
    Trigger("round start", "A new round begins, from the second on."),
    *(
        Trigger(f"{period} {edge}", f"The character's {period} {edge}s.")
        for period in _TICKING
        for edge in ("start", "end")
    ),
)
