"""Checks the names in a rule's formulas and steps, and writes each back as it is to be stored."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.characters.traits import Trait
from rules.combat.blows import EXACT
from rules.combat.health import DamageType
from rules.engine.names import Unknown, new_name, unknown
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import fold, listing, quoted
from rules.language.checks.names import NEW_POOL, Names, one_of
from rules.language.evaluate import STATE
from rules.language.nouns import singular
from rules.language.readings import damage_words
from rules.language.run.action_verbs import ATTACK_WORDS
from rules.language.run.state import Verb
from rules.language.syntax.definition import Definition
from rules.language.syntax.durations import NEXT_ROLL
from rules.language.syntax.formulas import parse_formula, split_braces
from rules.language.syntax.steps import SET, SOURCE, Step, parse_step
from rules.language.syntax.tree import SUM, Count, Formula, Is, Name, has_dice, rewritten
from rules.language.vocabulary import Reading, Trigger, split_side
from rules.model.effects import ROLLS
from rules.model.events import OUTCOME_WORDS
from rules.model.periods import PERIOD_WORDS, Period
from rules.scenes.custom_effects import read_modifier

_TIMED = re.compile(rf"(?i)\buntil\b|(?:^|(?:\d|the|this|next|your) )(?:{PERIOD_WORDS})$")
_NEW_TRAIT = "If it is a trait that nobody has yet, put it in single quotes."
_NEEDS = {
    "roll": "a test, an event such as rolls or hits, or a figure that has the roll in hand",
    "amount": "an event with an amount, such as takes damage",
    "damage": "an event about damage, such as hits",
    "weapon": "an attack",
    "chosen": 'the field choose, as in choose = "1 to Luck"',
}


class FormulaChecker:
    """For one rule. Its moment has what is `in_hand`, and its steps can make `changes`."""

    def __init__(self, names: Names, rule: Definition) -> None:
        self.names, self.rule = names, rule
        self.in_hand: set[str] = set()
        self.changes: set[str] = set()
        self.numbers = {fold(name): name for name in names.custom_in(rule)} | names.numbers

    def event(self, typed: str) -> tuple[str, Trigger]:
        """An event's name as it is fired, and its record."""
        side, own = split_side(re.sub("^an? ", "", fold(typed)).replace("enemy ", "foe "))
        if not side:
            return self._own_event(typed)
        name, trigger = self._own_event(own)
        if not trigger.is_witnessed:
            triggers = self.names.table.rules.provided(Trigger).values()
            seen = listing((one.name for one in triggers if one.is_witnessed), "or")
            raise Refusal(f"After {side} comes a roll or a blow: {seen}.")
        return f"{side} {name}", trigger

    def _own_event(self, typed: str) -> tuple[str, Trigger]:
        triggers, word = self.names.table.rules.provided(Trigger), fold(typed)
        word = word.replace("round end", "turn end").replace("hour start", "hour end")
        for spelling in (word, f"{word}s", word.replace(" ", "s ", 1), word.removesuffix("s")):
            if spelling in triggers and not triggers[spelling].noun:
                return triggers[spelling].name, triggers[spelling]
        for name, trigger in triggers.items():
            if trigger.noun and word.startswith(f"{name} "):
                noun = typed.split(maxsplit=len(name.split()))[-1]
                return f"{name} {self._noun(trigger.noun, noun)}", trigger
        if outcome := next((one for one in OUTCOME_WORDS if singular(one) == singular(word)), ""):
            raise Refusal(f'That is no event. Write on = "rolls" with if = "outcome is {outcome}".')
        raise unknown(typed, map(_as_written, triggers.values()), "event")

    def _noun(self, sort: str, typed: str) -> str:
        if sort == "rule":
            return one_of(typed, self.names.of_section("rule"), "rule")
        return self.names.pool(typed) if sort == "pool" else self.names.condition(typed)

    def text(self, typed: str, *also: str, dice: bool = True) -> str:
        """A formula. `also` is in hand for this one alone."""
        tree = self.tree(parse_formula(typed, self.numbers), *also)
        if has_dice(tree) and not dice:
            raise Refusal(
                "It is read again and again, so it cannot roll dice. Use a step for that."
            )
        return str(tree)

    def braced(self, typed: str) -> str:
        parts = split_braces(typed)
        parts[1::2] = [f"{{{self.text(part)}}}" for part in parts[1::2]]
        return "".join(parts)

    def tree(self, tree: Formula, *also: str) -> Formula:
        in_hand = {*self.in_hand, *also}

        def checked(node: Name | Is | Count) -> Formula:
            if node.whose == SOURCE and not self.rule.condition:
                raise Refusal("Only a condition has a source: whoever inflicted it.")
            if isinstance(node, Count):
                return self._count(node)
            return self._name(node, in_hand) if isinstance(node, Name) else self._is(node, in_hand)

        return rewritten(tree, checked)

    def _count(self, node: Count) -> Count:
        if node.period is Period.MINUTE:
            raise Refusal("Nothing is counted by the minute. Try this turn, scene or hour.")
        if fold(node.event) == "uses":
            return replace(node, event=f"uses {self.rule.name}")
        name, trigger = self.event(node.counted)
        if node.is_sum and "amount" not in trigger.gives:
            raise Refusal(f"{quoted(name)} has no amount to add up.")
        return replace(node, event=SUM * node.is_sum + name)

    def _name(self, node: Name, in_hand: set[str]) -> Name:
        names, key = self.names, node.key
        if key == "book" and not node.whose:
            if "book" not in in_hand:
                raise Refusal("Only in set is there a book value to build on.")
            return Name("book")
        reading, trait = names.readings.get(key), names.traits.get(fold(node.name))
        is_of_moment = reading and reading.needs in in_hand and not node.whose
        if reading and reading.words is None and (not trait or is_of_moment):
            _require(reading, node.whose, in_hand)
            whole, _, part = reading.name.partition(".")
            return Name(whole, node.whose, part)
        is_of_sheet = trait or fold(node.name) not in (*names.readings, *names.figures)
        if node.part not in (("", "max", "sheet") if is_of_sheet else ("",)):
            parts = [f"{node.name}.max", f"{node.name}.sheet"] * bool(is_of_sheet)
            parts += [name for name in names.readings if name.startswith(f"{fold(node.name)}.")]
            raise unknown(key, parts, "name", "" if parts else f"{node.name} has no parts.")
        if node.part == "max" and trait and trait.role != "pool":
            self._check_size(trait)
        if reading and not trait or fold(node.name) in names.sheet_words:  # noqa: RUF021
            raise Refusal(f"{quoted(node.name)} is a word. Test it, as in {node.name} is ….")
        name = self.numbers.get(fold(node.name))
        if name is None and not (node.forced or fold(node.name) in self.names.listed):
            refusal = unknown(node.name, self.numbers.values(), "name", _NEW_TRAIT)
            is_said = isinstance(refusal, Unknown)
            raise refusal if is_said else Refusal(refusal.text, " ", _NEW_TRAIT)
        is_custom = name is None or (trait and trait.is_custom and not self._declares(name))
        return replace(node, name=name or new_name(node.name), forced=bool(is_custom))

    def _check_size(self, trait: Trait) -> None:
        """`.max` of what is no pool would only read its rating again, however far it has fallen."""
        if trait.role == "rated" or trait.name in self.names.language.losses:
            most = self.names.figures.get(fold(f"Most {trait.name}"))
            hint = f" Its ceiling is the figure {most.name}." if most else ""
            raise Refusal(f"{trait.name} is a rating, and only a pool has a max.{hint}")

    def _declares(self, name: str) -> bool:
        return name in self.names.custom_in(self.rule)

    def _is(self, node: Is, in_hand: set[str]) -> Is:
        names, name, word = self.names, fold(node.name), node.word
        if name == "roll":
            return Is(word if node.forced else names.tag(word), "roll", forced=node.forced)
        reading = names.readings.get(name or STATE)
        if reading and reading.words:
            _require(reading, node.whose, in_hand)
            choices = list(reading.words(names.table))
            if not name:
                choices += [*names.conditions, *names.inflicted, *self.rule.condition]
            if name == "damage" and choices:
                choices += [*names.tags_of_rules, *names.language.damage_tags]
            if choices and not node.forced:
                spaced = {choice.replace("-", " "): choice for choice in choices}
                word = spaced.get(fold(word)) or one_of(word, choices, name or "kind or condition")
            return replace(node, name=name, word=fold(word))
        trait = names.sheet_words.get(name)
        if trait is None:
            if name in self.numbers:
                raise Refusal(f"{quoted(node.name)} is a number. Compare it with =, < or >.")
            known = [t.name for t in names.sheet_words.values()]
            known += [one.name for one in names.readings.values() if one.words]
            names.refuse_typo(node.name, known, "word on a sheet")
            return node
        if fold(word) not in map(fold, trait.choices) and not node.forced:
            names.refuse_typo(word, trait.choices, trait.name)
        return replace(node, name=trait.name)

    def step(self, typed: str) -> str:
        verbs = self.names.table.rules.provided(Verb)
        if not typed:
            raise Refusal("A step is empty. Write it, or take out the separator before it.")
        first = typed.split(maxsplit=1)[0]
        wanted = parse_step(typed, self.numbers)
        verb = verbs.get(fold(wanted.verb))
        if verb is None:
            hint = "To show words, start with say."
            raise unknown(wanted.verb or first, (v.name for v in verbs.values()), "step", hint)
        if verb.amount != (wanted.amount is not None):
            problem = "needs a number, dice or a formula in brackets" if verb.amount else "has none"
            raise Refusal(f"The amount of {verb.name}: it {problem}, as in {verb.example}.")
        if verb.in_hand and verb.in_hand not in self.changes:
            raise self._unchangeable(typed, verb)
        if wanted.subject and (verb.in_hand or verb.name == "half"):
            raise Refusal(f"{quoted(typed)} takes nobody in front of it.")
        if wanted.subject == SOURCE and not self.rule.condition:
            raise Refusal("Only a condition has a source: whoever inflicted it.")
        lasts = wanted.lasts and wanted.lasts._replace(amount=self.tree(wanted.lasts.amount))
        amount, guard = (tree and self.tree(tree) for tree in (wanted.amount, wanted.guard))
        words = self._words(verb, wanted)
        if wanted.until == NEXT_ROLL and not _is_of_rolls(self.names.table, words):
            raise Refusal(f"No roll would use up {words}. Say for how many turns.")
        return str(Step(verb.name, wanted.subject, amount, words, lasts, guard, wanted.until))

    def _unchangeable(self, typed: str, verb: Verb) -> Refusal:
        triggers = self.names.table.rules.provided(Trigger).values()
        events = [_as_written(one) for one in triggers if verb.in_hand in one.changes]
        hint = ' For an attack, add tags = "attack".' * (verb.in_hand == "roll")
        if verb.name == "reroll" and "weapon.dice" in self.names.readings:
            hint += " For its damage, on hits: amount = amount - weapon.rolled + weapon.dice."
        where = ", under on and not after" * bool(self.rule.after)
        return Refusal(
            f"{quoted(typed)} needs an event that it can change{where}: "
            f"{listing(events, 'or')}.{hint}"
        )

    def _words(self, verb: Verb, wanted: Step) -> str:
        names, typed, sort = self.names, wanted.words, verb.words
        if verb.check:
            verb.check(names.table, typed)
        if sort == "" and not typed:
            return ""
        is_optional = sort in ("damage", "healing", "any") or sort[:1] == ("",)
        if sort == "" or not (typed or is_optional):
            raise Refusal(f"I cannot read that {verb.name}. Write it as in {verb.example}.")
        if isinstance(sort, tuple):
            return one_of(typed, sort, "choice") if typed else ""
        if sort in ("damage", "healing"):
            return self._damage(typed, verb)
        if sort == "any" and verb.name == "attack" and not ATTACK_WORDS.fullmatch(typed):
            raise Refusal(f"I cannot read {quoted(typed)}. Write it as in {verb.example}.")
        readers: dict[str, Callable[[str], str]] = {
            "text": self.braced,
            "condition": self._condition,
            "table": lambda text: one_of(text, names.of_section("table"), "table"),
            "rule": self._used_rule,
            "points": lambda text: self._points(text, verb),
        }
        return readers.get(sort, str)(typed)

    def _condition(self, typed: str) -> str:
        if _TIMED.search(typed) and fold(typed) not in self.names.conditions:
            raise Refusal(
                f"{quoted(typed)} is no condition. A duration goes after for, as in become dazed "
                "for 1 turn; or write until next turn."
            )
        return self.names.condition(new_name(typed, "condition"))

    def _used_rule(self, typed: str) -> str:
        used = [one.name for one in self.names.definitions if one.is_used]
        return one_of(typed, used, "rule that is used")

    def _points(self, typed: str, verb: Verb) -> str:
        name = typed.strip("'")
        if counted := [one for one in self.names.language.gains if fold(one) == fold(name)]:
            if verb.name != "gain" and fold(name) not in self.names.traits:
                raise Refusal(f"A rule can only give {counted[0]}, as in gain 1 {counted[0]}.")
            return counted[0]
        is_forced = name != typed and verb.name != SET
        if (
            fold(name) not in (*self.names.traits, *map(fold, self.names.custom_in(self.rule)))
            and not is_forced
        ):
            if reading := self.names.readings.get(fold(name)):
                hint = " To change a roll, write total = … or outcome = …." * (
                    reading.needs == "roll"
                )
                raise Refusal(f"{quoted(name)} can be read, and not changed.{hint}")
            if figure := self.names.figures.get(fold(name)):
                raise Refusal(f"{figure.name} is a figure. Change it with the field set or add.")
            known = (trait.name for trait in self.names.traits.values())
            raise unknown(name, known, "pool or trait", NEW_POOL)
        return self.numbers.get(fold(name), name)

    def _damage(self, typed: str, verb: Verb) -> str:
        table, words = self.names.table, [w for w in typed.split() if fold(w) != "damage"]
        types = list(table.rules.provided(DamageType))
        name = fold(" ".join(words))
        if name not in types and (trait := self.names.traits.get(name)) and not verb.in_hand:
            return "" if trait.role == "pool" and name in ("hp", "hit points") else _rated(trait)
        if verb.name != "take":
            if not words and verb.in_hand:
                raise Refusal(f"Say which type: {listing(types, 'or')}.")
            return (
                one_of(name, types, "type of damage")
                if words and types
                else name * bool(verb.in_hand)
            )
        known = [*damage_words(table), EXACT]
        return " ".join(one_of(w, known, "type of damage") if types else fold(w) for w in words)


def _as_written(trigger: Trigger) -> str:
    return f"{trigger.name} {trigger.noun.upper()}".strip()


def _is_of_rolls(table: Table, words: str) -> bool:
    return read_modifier(table, None, 0, words, "").stat == ROLLS


def _rated(trait: Trait) -> str:
    if trait.role == "pool":
        raise Refusal(f"{trait.name} is a pool. Write gain or lose, as in lose 1 {trait.name}.")
    return trait.name


def _require(reading: Reading, whose: str, in_hand: set[str]) -> None:
    if reading.read is None and whose != SOURCE:
        if whose:
            raise Refusal(f"{reading.name} belongs to the moment, and not to the {whose}.")
        if reading.needs and reading.needs not in in_hand:
            raise Refusal(f"There is no {reading.name} here. It needs {_NEEDS[reading.needs]}.")
