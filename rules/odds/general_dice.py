"""The odds of general dice, such as `4d6kh3 + 2`."""

from collections import defaultdict
from functools import partial, reduce
from itertools import accumulate, product
from math import comb

from rules.dice.evaluate import combine
from rules.dice.expression import Chain, Dice, Expression, Group, Labeled, Number
from rules.engine.refusal import Refusal
from rules.engine.text import MINUS, numeral, tidy
from rules.odds.distributions import (
    Chances,
    between,
    central,
    combined,
    gathered,
    mean,
    repeated,
)
from rules.odds.forecast import Forecast, chart_of, percent

STEP_LIMIT = 250_000
"""Everyone waits while odds are worked out, so the work is counted before it is done."""

_TOO_MANY = (
    "Those dice have too many outcomes to work out exactly. The limit is about 50d100, "
    "200d6, 20d20kh10 or 10d6!."
)


def of_totals(totals: Chances, unit: str = "") -> Forecast:
    average = f"{mean(totals):z,.2f}".replace("-", MINUS)
    chart = chart_of(unit.capitalize() or "Total", {"Chance": totals})
    forecast = Forecast(tidy(f"{average} {unit} on average"), chart)
    forecast.totals = totals
    low, high = central(totals, 0.05)
    share = between(totals, low, high)
    span = numeral(low) if low == high else f"{numeral(low)} to {numeral(high)}"
    forecast.details.say(f"{percent(share)} of rolls come to {span}.")
    return forecast


def chances_of(expression: Expression) -> Chances:
    return _Calculator().of(expression)


class _Calculator:
    def __init__(self) -> None:
        self._steps = 0

    def _charge(self, steps: int) -> None:
        self._steps += steps
        if self._steps > STEP_LIMIT:
            raise Refusal(_TOO_MANY)

    def of(self, expression: Expression) -> Chances:
        match expression:
            case Number(value):
                return {value: 1.0}
            case Labeled(operand):
                return self.of(operand)
            case Dice(count, sides, fudge) if expression == Dice(count, sides, fudge, keep=count):
                return self._plain(expression)
            case Dice() if expression.drops_dice:
                return self._kept(expression)
            case Dice(count, sides, fudge) if expression == Dice(count, sides, fudge):
                return self._plain(expression)
            case Dice():
                return repeated(self._die(expression), expression.count, self._combined)
            case Group(members, selection):
                return self._selected([self.of(member) for member in members], selection)
            case Chain(links, _, rounding):
                total = {0: 1.0}
                for sign, operand in links:
                    total = self._combined(total, self.of(operand), sign, rounding)
                return total

    def _combined(
        self, one: Chances, other: Chances, sign: str = "+", rounding: str = ""
    ) -> Chances:
        self._charge(len(one) * len(other) * (3 if sign == "×" else 1))
        if sign == "÷" and 0 in other:
            raise Refusal("That roll can divide by zero, so it has no odds.")
        if sign in ("", "+"):
            return combined(one, other)
        return combined(one, other, partial(_apply, sign, rounding))

    def _selected(self, members: list[Chances], selection: Dice) -> Chances:
        """Member by member, with the chance of each set of totals that is kept so far."""
        keep = selection.kept(len(members))
        if keep == len(members):
            worths = (gathered((selection.worth(n), p) for n, p in one.items()) for one in members)
            return reduce(self._combined, worths)
        hands: dict[tuple[int, ...], float] = {(): 1.0}
        for member in members:
            self._charge(len(hands) * len(member) * (keep + 3))
            after: dict[tuple[int, ...], float] = defaultdict(float)
            for (hand, reached), (total, chance) in product(hands.items(), member.items()):
                best = sorted((*hand, total), reverse=selection.highest)[:keep]
                after[tuple(best)] += reached * chance
            hands = after
        return gathered((sum(map(selection.worth, hand)), p) for hand, p in hands.items())

    def _die(self, dice: Dice) -> Chances:
        """What one die is worth, with all that it explodes into."""
        self._charge(dice.sides)
        fair = {face - 2 * dice.fudge: 1 / dice.sides for face in range(1, dice.sides + 1)}
        faces, explode = _after_rerolls(dice, fair), dice.explode
        done: list[tuple[int, float]] = []
        going: Chances = {0: 1.0}
        left = explode.most if explode else 0
        while going:
            self._charge(len(going) * len(faces))
            again: list[tuple[int, float]] = []
            for face, chance in faces.items():
                value = dice.bounded(face) if dice.compound else dice.worth(dice.bounded(face))
                into = again if left and explode and face in explode.faces else done
                value -= dice.penetrates and into is again
                into += [(total + value, chance * reached) for total, reached in going.items()]
            going, faces, left = gathered(again), fair, left - 1
        return gathered((dice.worth(n) if dice.compound else n, chance) for n, chance in done)

    def _plain(self, dice: Dice) -> Chances:
        """Each die turns the counts of ways into their sums over a sliding window."""
        sides, ways = dice.sides, [1]
        self._charge(dice.count * (dice.count + 1) * sides // 2)
        for _ in range(dice.count):
            sums = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
            ways = [upper - lower for lower, upper in zip(sums, sums[sides:], strict=False)]
        lowest, every = -dice.count if dice.fudge else dice.count, sides**dice.count
        return gathered((lowest + at, some / every) for at, some in enumerate(ways))

    def _kept(self, dice: Dice) -> Chances:
        """Face by face from the best, until as many dice have been placed as are kept."""
        if dice.counted or (dice.explode and not dice.compound):
            raise Refusal(
                "I cannot work out the odds of keeping some dice while successes are counted or "
                "dice are added, though it can be rolled."
            )
        keep, die = dice.kept(dice.count), self._die(dice)
        if keep == dice.count:
            return repeated(die, keep, self._combined)
        faces = sorted(die, reverse=dice.highest)
        this_or_worse = list(accumulate(die[face] for face in reversed(faces)))[::-1]
        placed: list[Chances] = [{0: 1.0}] + [{} for _ in range(keep - 1)]
        done: Chances = defaultdict(float)
        for face, rest in zip(faces, this_or_worse, strict=True):
            share = min(1.0, die[face] / rest)
            after: list[Chances] = [defaultdict(float) for _ in range(keep)]
            for taken, sums in enumerate(placed):
                free, room = dice.count - taken, keep - taken
                self._charge((len(sums) + 10 + room) * (room + 1))
                short = [comb(free, n) * share**n * (1 - share) ** (free - n) for n in range(room)]
                for showing, weight in enumerate([*short, max(0.0, 1 - sum(short))]):
                    into = done if showing == room else after[taken + showing]
                    for total, chance in sums.items():
                        into[total + showing * face] += chance * weight
            placed = after
        return gathered(done.items())


def _after_rerolls(dice: Dice, fair: Chances) -> Chances:
    if dice.reroll is None:
        return fair
    stay = {face: chance for face, chance in fair.items() if face not in dice.reroll.faces}
    if not dice.reroll.once:
        return dict.fromkeys(stay, 1 / len(stay))
    rerolled = 1 - len(stay) / len(fair)
    return {face: stay.get(face, 0) + rerolled * chance for face, chance in fair.items()}


def _apply(sign: str, rounding: str, total: int, operand: int) -> int:
    return combine(total, sign, operand, rounding)
