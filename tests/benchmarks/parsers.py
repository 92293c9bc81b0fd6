"""Looks for text on which a parser is slower than linear. `ONLY=d20` picks parsers by name.

Each piece of a parser's sample, and each run of two or three, is repeated in its place.
"""

import os
import re
import time

from tests.benchmarks.rig import judge
from tests.fuzz.parsers import AWKWARD, PARSERS

_TRIAL = 3000
_FINALISTS = 4
_MOST_PLACES = 60
_GROWTH = 8
"""Four times the text takes 4 times as long if the parser is linear, and 16 if it is quadratic."""
_NOISE_MS = 25


def main():
    for name, parser in PARSERS.items():
        if re.search(os.environ.get("ONLY", ""), name):
            examine(name, parser)


def examine(name, parser):
    parser.attempt(parser.sample)
    trial = min(parser.limit, _TRIAL)
    tried = sorted(shapes(parser), key=lambda shape: -cost(parser, shape, trial))
    worst, growth, culprit = 0, 0, tried[0]
    for shape in tried[:_FINALISTS]:
        # By steps, since a parser may be quick to refuse the longest and slow just short of it.
        size = min(parser.limit // 4, _TRIAL // 4)
        before = cost(parser, shape, size)
        while size < parser.limit and before < 1000:
            smaller, size = size, min(size * 4, parser.limit)
            now = min(cost(parser, shape, size) for _ in range(2))
            if now > _NOISE_MS and (rise := now / before * smaller * 4 / size) > growth:
                growth, culprit = rise, shape
            worst, before = max(worst, now), now
    figure = f"{worst:.0f} ms at worst"
    if growth:
        figure += f", ×{growth:.1f} for 4 times the {culprit[1]!r} after {culprit[0][-20:]!r}"
    judge(name, figure, f"under ×{_GROWTH}", growth < _GROWTH)


def shapes(parser):
    """What comes before, what is repeated, and what comes after."""
    pieces = parser.pieces
    found = [("", unit, tail) for unit in AWKWARD for tail in ("", "x")]
    found += [("", f"{unit} ", "x") for unit in AWKWARD]
    for at in range(0, len(pieces), 1 + len(pieces) // _MOST_PLACES):
        head, rest = "".join(pieces[:at]), "".join(pieces[at:])
        units = ["".join(pieces[at : at + length]) for length in (1, 2, 3)]
        found += [(head, unit, tail) for unit in units for tail in (rest, "?")]
        found += [(head, unit, rest) for unit in (" ", "1", "0", "(", "a", "a ", "a 1 ", '"')]
    return dict.fromkeys(found)


def cost(parser, shape, size):
    """Milliseconds of CPU."""
    head, unit, tail = shape
    text = head + unit * max(1, (size - len(head + tail)) // len(unit.encode())) + tail
    started = time.process_time()
    parser.attempt(text)
    return (time.process_time() - started) * 1000
