"""The phrases that make something happen, those that say to whom, and those of a pool."""

from rules.engine.refusal import Refusal
from rules.engine.text import fold
from rules.language.sentences.cursor import ROLL
from rules.language.sentences.draft import Draft, Part, Phrases, either_way
from rules.language.sentences.events import happens
from rules.language.syntax.steps import TARGET
from rules.language.vocabulary import split_side
from rules.model.periods import PERIOD_WORDS

STEPS, PRONOUNS, POOLS = Phrases(), Phrases(), Phrases()

_ACTIVE = ("attacks", "hits", "crits", "misses", "kills")
_PASSIVE = ("is hit", "is missed", "takes damage", "drops")
_FACTORS = {"half": "amount = amount / 2", "double": "amount = amount * 2", "no": "cancel"}


def has_other_party(draft: Draft) -> bool:
    return draft.event in (*_ACTIVE, *_PASSIVE)


def _refuse_third_party(draft: Draft) -> None:
    if side := split_side(draft.event)[0]:
        raise Refusal(
            f"That could be the {side}, or somebody else. Write “you”, or use TOML, where target "
            f"is the {side}."
        )


@PRONOUNS.add("you")
def _you(draft: Draft) -> str:
    if draft.event and draft.has(Part.SUBJECT) and not draft.is_you:
        raise Refusal(
            "I cannot tell who “you” are beside the one that it names. Write it from one side, as "
            "in “when you are hit by a vampire, …”."
        )
    draft.actor, draft.is_you = "", True
    return Part.PRONOUN


@PRONOUNS.add("they|he|she")
def _they(draft: Draft) -> str:
    _refuse_third_party(draft)
    if draft.actor or draft.is_you or (draft.event and draft.has(Part.OTHER)):
        raise either_way("“They”", "you", "the target")
    return Part.PRONOUN


@PRONOUNS.add("(?:the|that) character")
def _character(draft: Draft) -> str:
    draft.actor = ""
    return Part.PRONOUN


@PRONOUNS.add("(?:(?:the|your|their|a) )?(target|victim|defender|opponent|attacker)")
def _party(draft: Draft, word: str) -> str | None:
    _refuse_third_party(draft)
    is_other = {"attacker": draft.event in _PASSIVE, "opponent": True}
    if fold(word) == "attacker" and not has_other_party(draft):
        return None
    draft.actor = TARGET * is_other.get(fold(word), draft.event not in _PASSIVE)
    if draft.actor and draft.event and not (has_other_party(draft) or draft.event == "rolls"):
        raise Refusal(f"There is no {word} when the event is “{draft.event}”.")
    return Part.PRONOUN


@PRONOUNS.add("(may|can)(?: choose to)?|also|then|immediately|automatically|always|must")
def _modal(draft: Draft, is_optional: str) -> str | None:
    if is_optional and draft.actor:
        return None
    draft.is_optional |= bool(is_optional)
    return Part.PRONOUN


def _step(draft: Draft, verb: str, step: str) -> str:
    is_named = draft.parts.endswith(Part.PRONOUN) or draft.steps_go_to != "do"
    if draft.actor and not (is_named or fold(verb).endswith("s")):
        raise either_way(f"“{verb}”", f"you {verb}", f"the target {verb}s")
    draft.put(draft.steps_go_to, f"{draft.actor} {step}".strip())
    return Part.STEP


def _changing_event(draft: Draft, event: str, step: str) -> str:
    """A step that changes its event, and so implies it."""
    if draft.actor or draft.steps_go_to != "do":
        raise Refusal("Only the roll or the damage of the rule's own character can be changed.")
    if not draft.event:
        happens(draft, event)
        draft.is_optional |= "cost" in draft.fields or "limit" in draft.fields
    elif draft.event != event:
        raise Refusal(f"That changes “{event}”, and the rule's event is “{draft.event}”.")
    draft.put("do", step)
    return Part.STEP


@STEPS.add(
    "(?:take|suffer)s? (half|double|no){harms}(?:damage)?",
    "(?:take|suffer)s? (half|double|no) damage",
    "(?:is|are) (immune) to{harms}(?:damage)?",
    "(halve|negate|ignore) (?:the|that) damage",
)
def _resists(draft: Draft, factor: str, types: list[str] | None = None) -> str:
    if types:
        draft.require(*(f"damage is {word}" for word in types))
    step = _FACTORS.get(fold(factor).replace("halve", "half"), "cancel")
    return _changing_event(draft, "takes damage", step)


@STEPS.add("(?:take|suffer)s? (?:only )?{harm}(?:damage)?(?= ?from )")
def _softens(draft: Draft, kind: str) -> str:
    return _changing_event(draft, "takes damage", f"damage = {kind}")


@STEPS.add(r"loses? (?:([+-]\d\d?)|(half|double|no)(?: as much)?){trait}")
def _loses_less(draft: Draft, change: str, factor: str, name: str) -> str | None:
    if name not in draft.words.names.language.losses:
        return None
    step = _FACTORS[fold(factor)] if factor else f"amount = amount {change[0]} {change[1:]}"
    return _changing_event(draft, f"loses {name}", step)


@STEPS.add("(?:deal|do|inflict)(?:e?s)? (half|double) damage")
def _multiplies(draft: Draft, factor: str) -> str:
    return _changing_event(draft, "hits", _FACTORS[fold(factor)])


@STEPS.add("(?:deal|do|inflict)(?:e?s)? {harm}(?:damage)?")
def _retypes(draft: Draft, kind: str) -> str:
    return _changing_event(draft, "crits" if draft.event == "crits" else "hits", f"damage = {kind}")


@STEPS.add("(?:(?:is|are) immune to(?: being)?|cannot be(?:come)?){condition}")
def _immune(draft: Draft, condition: str) -> str:
    return _changing_event(draft, f"becomes {condition}", "cancel")


_REROLL = r"(?:re-?rolls?|rolls? again)"
_KEEP = (
    r"(?:,? ?(?:and )?(?:keep|take|keeping|taking) (?:the )?"
    r"(best|better|worst|worse|new|second)(?: result| roll)?)?"
)


@STEPS.add(
    rf"{_REROLL} (?:1 |~)(failed )?{ROLL}{_KEEP}",
    rf"{_REROLL} (?:1 |~)(failed )?{{rolls}}{_KEEP}",
    rf"{_REROLL}(?: it)?(){_KEEP}",
)
def _reroll(draft: Draft, is_failed: str, *values: str | list[list[str]]) -> str:
    *groups, keep = values
    if is_failed:
        draft.require("outcome is failure")
    step = {"b": "reroll, keep best", "w": "reroll, keep worst"}.get(str(keep)[:1], "reroll")
    draft.is_optional |= not (draft.event or is_failed or keep)
    played = _changing_event(draft, "rolls", step)
    return played + "".join(draft.narrow(one) for one in groups if isinstance(one, list))


@STEPS.add(
    "(?:(?:ha[sv]e?|gets?|gains?) )?(advantage|disadvantage)(?! ?(?:is\\b|=))",
    "rolls? twice,? (?:and )?(?:keep|take|keeping|taking)s? the (better|best|worse|worst)",
)
def _twice(draft: Draft, kept: str) -> str | None:
    if draft.actor:
        return None
    is_better = fold(kept) in ("advantage", "better", "best")
    if "Advantage" in draft.words.sorts["figure"].values():
        draft.change("add", "Advantage", 1 if is_better else -1)
        return Part.ROLL_EFFECT
    return _changing_event(draft, "rolls", f"reroll, keep {'best' if is_better else 'worst'}")


@STEPS.add("(?:10'?s|tens) count (?:as 2 successes|double|twice)")
def _tens_double(draft: Draft) -> str | None:
    is_counted = "successes" in draft.words.names.readings
    return _changing_event(draft, "rolls", "total = total + tens") if is_counted else None


@STEPS.add(r"(gains?|gets?|earns?) (\d{1,3}) (?:xp|experience(?: points?)?)")
def _earns(draft: Draft, verb: str, amount: str) -> str | None:
    is_kept = "XP" in draft.words.names.language.gains
    return _step(draft, verb, f"gain {amount} XP") if is_kept else None


@STEPS.add(f"(?:turn|make) an? (?:failure|failed {ROLL}) (?:into )?a success")
def _succeeds(draft: Draft) -> str:
    draft.require("outcome is failure")
    return _changing_event(draft, "rolls", "outcome = success")


@STEPS.add(
    "(takes?|suffers?){amount}{harm}(?:damage)?",
    "(takes?|suffers?){amount}{trait}damage",
    "(takes?|suffers?){amount}damage",
)
def _takes(draft: Draft, verb: str, amount: str, kind: str = "") -> str:
    return _step(draft, verb, f"take {amount} {kind}")


@STEPS.add(
    "(?:deal|inflict)s?{amount}{harm}(?:damage)?(?: ?to (?:the|a) target)?",
    "(?:deal|inflict)s?{amount}damage(?: to (?:the|a) target)?",
)
def _deals(draft: Draft, amount: str, kind: str = "") -> str | None:
    if draft.actor or (draft.event and not has_other_party(draft)):
        return None
    draft.put(draft.steps_go_to, f"{TARGET} take {amount} {kind}".strip())
    return Part.STEP


@STEPS.add(
    "(heals?|regenerates?|recovers?){amount}{harm}(?:damage|wounds?)?",
    "(heals?|regenerates?|recovers?|regains?){amount}(?:hp|hit points?|health|damage|wounds?)",
    "(heals?|regenerates?){amount}",
)
def _heals(draft: Draft, verb: str, amount: str, kind: str = "") -> str:
    return _step(draft, verb, f"heal {amount} {kind}")


@STEPS.add(
    "(gains?|regains?|recovers?|restores?|gets? back|loses?){amount}{trait}(?:points?|back)?"
)
def _points(draft: Draft, verb: str, amount: str, name: str) -> str:
    trait, is_loss = draft.words.trait(name), fold(verb).startswith("lose")
    assert trait is not None
    is_track = trait.role == "rated" and not trait.tags and trait.default and is_loss
    if not (trait.role == "pool" or is_track or name in draft.words.names.language.losses):
        sign = "-" if is_loss else "+"
        raise Refusal(
            f"That would change {name} for good. For a while, write “{sign}{amount} {name} for the "
            "scene”. For good, use a guided form."
        )
    return _step(draft, verb, f"{'lose' if is_loss else 'gain'} {amount} {name}")


@STEPS.add("(regains?|recovers?|restores?) all (?:of )?~{pool}")
def _refills(draft: Draft, verb: str, pool: str) -> str:
    return _step(draft, verb, f"gain ({draft.actor}{'.' * bool(draft.actor)}{pool}.max) {pool}")


_BECOME = "(becomes?|is|are|be|gets?|falls?|enters?)(?: knocked)?"


@STEPS.add(
    _BECOME + "{condition}for{span}",
    _BECOME + "{condition}",
    r"(becomes?) ([a-z]{2,20}ed) for{span}",
)
def _becomes(draft: Draft, verb: str, condition: str, span: str = "") -> str:
    return _step(draft, verb, f"become {condition}{f' for {span}' * bool(span)}")


@STEPS.add("(ends?|removes?|stops? being|(?:is|are) no longer) ~{condition}(?:condition)?")
def _ends(draft: Draft, verb: str, condition: str) -> str:
    return _step(draft, verb, f"end {condition}")


@STEPS.add("(?:re-?)?(rolls?) (?:for )?initiative(?: again)?(?=,|$| (?:each|every|at) )")
def _rolls_initiative(draft: Draft, verb: str) -> str:
    return _step(draft, verb, "roll initiative")


@STEPS.add("(rolls?) on ~{table}(?:table)?")
def _rolls_on(draft: Draft, verb: str, table: str) -> str:
    return _step(draft, verb, f"roll on {table}")


@STEPS.add('(say|tell (?:the )?(?:st|gm|storyteller)):? ["“]([^"“”]+)["”]')
def _says(draft: Draft, verb: str, words: str) -> str:
    draft.put(draft.steps_go_to, f"{verb} {words}")
    return Part.STEP


_MAKE = r"(?:make|roll|pass|succeed on)s? ~(?:dc ?(\d\d?))?"
_OR = rf"(?:{ROLL}|save)?(?: ?\(?dc ?(\d\d?)\)?)? ?or"


@STEPS.add(_MAKE + r"{trait}\+{trait}" + _OR, _MAKE + "{trait}" + _OR)
def _test(draft: Draft, dc: str, *values: str) -> str:
    draft.put("save" if draft.actor else "roll", " + ".join(values[:-1]))
    for number in filter(None, (dc, values[-1])):
        draft.put("dc", int(number))
    draft.steps_go_to = "on_failure"
    return Part.PRONOUN


_POOL_OF = "pool (?:of|equal to){formula}(?:points?)?"
_NEW_NAME = r"([^\W\d]{2,20}(?: (?!points?|pool)[^\W\d]{2,20})?)"


@POOLS.add(
    rf"([^\W\d]{{2,20}}(?: (?!pool)[^\W\d]{{2,20}})?) (?:is|are) an? (hidden |secret )?{_POOL_OF}",
    f"(?:(?:has|have|gets?) )?an? {_NEW_NAME}(?<!hidden)(?<!secret)() {_POOL_OF}",
    f"()an? (hidden |secret )?{_POOL_OF}",
    rf"(?:has|have|gets?) (?=\d{{1,3}} {_NEW_NAME} points?\b)()(\d+) \D+? points?",
)
def _pool(draft: Draft, name: str, is_hidden: str, size: str) -> str | None:
    if name and (draft.words.trait(name) or fold(name).split()[0] in ("hit", "dice", "experience")):
        return None
    if name:
        draft.fields["name"] = name.title() if name.islower() else name
    if is_hidden:
        draft.put("hidden", True)
    draft.put("max", size)
    return Part.POOL


@POOLS.add("(?:(?:that|which|and) )?(?:starting|starts?) (?:at|with){formula}")
def _start(draft: Draft, start: str) -> str | None:
    if not draft.has(Part.POOL):
        return None
    draft.put("start", start)
    return Part.POOL


@POOLS.add(
    r"(?:(?:that|which|and) )?(?:(?:refill|refresh|reset|restore)(?:s|es|ed|d|ing)? )?"
    rf"(?:each|every|per|at the (?:start|end) of (?:each|every|the)) ({PERIOD_WORDS})"
)
def _refill(draft: Draft, period: str) -> str | None:
    if not draft.has(Part.POOL):
        return None
    draft.put("refill", period)
    return Part.POOL
