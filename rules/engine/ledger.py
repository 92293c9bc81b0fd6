"""`Ledger`: a number kept as a list of labeled terms, so that it can be explained."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.text import MINUS


class Term(Struct, frozen=True, omit_defaults=True):
    """One part of a number. A label with `{}` places the amount itself: `{} successes`."""

    amount: int
    label: str = ""
    rule: str = ""
    veil: str = ""
    """If set, players see only the sum of the terms with this veil, under the veil's name."""
    trait: str = ""
    """The trait on the sheet that it is read from, if any."""
    bonus_type: str = ""
    """Of the terms that share one, only the best bonus and the worst penalty count."""

    def __str__(self) -> str:
        size = str(abs(self.amount))
        if self.label.startswith("{} "):
            return size + self.label[2:]
        return f"{self.label} {size}".lstrip()


_amount = attrgetter("amount")


class Ledger(Struct):
    """A list of terms. The number is only ever their sum, so it cannot disagree with them."""

    terms: list[Term] = []

    def __iter__(self) -> Iterator[Term]:
        return iter(self.terms)

    @property
    def total(self) -> int:
        return sum(map(_amount, self.terms))

    def add(self, amount: int, label: str, rule: str = "", veil: str = "") -> None:
        """Add a term, unless it is worth nothing."""
        if amount:
            self.terms.append(Term(amount, label, rule, veil))

    def extend(self, terms: Iterable[Term]) -> None:
        self.terms += terms

    def at_least(self, floor: int, label: str = "minimum") -> None:
        self.add(max(0, floor - self.total), label)

    def stack(self) -> "Ledger":
        """Drop the terms that a better bonus, or a worse penalty, of their type outdoes."""
        kept: dict[tuple[str, bool], Term] = {}
        for term in self.terms:
            if term.bonus_type:
                rival = kept.setdefault((term.bonus_type, term.amount > 0), term)
                if abs(term.amount) > abs(rival.amount):
                    kept[term.bonus_type, term.amount > 0] = term
        if kept:
            winners = set(map(id, kept.values()))
            self.terms = [term for term in self.terms if not term.bonus_type or id(term) in winners]
        return self

    def nonzero(self) -> "Ledger":
        return Ledger([term for term in self.terms if term.amount])

    def negated(self) -> "Ledger":
        return Ledger([replace(term, amount=-term.amount) for term in self.terms])

    def veiled(self, veil: str) -> "Ledger":
        return Ledger([replace(term, veil=veil) for term in self.terms])

    def public(self) -> "Ledger":
        """What players may see: each veil is one term, which gives away no count or order."""
        shown = Ledger([term for term in self.terms if not term.veil])
        for veil in sorted({term.veil for term in self.terms} - {""}):
            shown.add(sum(term.amount for term in self.terms if term.veil == veil), veil)
        return shown

    def shown(self, *, to_st: bool) -> "Ledger":
        return self if to_st else self.public()

    def __str__(self) -> str:
        """`Strength 3 + Brawl 2 − wounds 1`."""
        text = "".join(f" {MINUS if t.amount < 0 else '+'} {t}" for t in self.terms)
        return text.removeprefix(" + ").replace(f" {MINUS} ", MINUS, text.startswith(f" {MINUS}"))
