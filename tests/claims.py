"""The `?` lines of the files of cases: a reader, what it takes, and what it must give.

    ? dice = 4
    ? gauge Mara, Vitae = (9, 10)
    ? terms has {"Defense": -1}
    ? effects Mara lacks "prone"
    ? has "once a session"

A reader is one of `tests/readers.py`, or of the game's own. With none, the words are looked for in
what the line led to.
"""

import re
from ast import literal_eval
from functools import partial

CLAIM = re.compile(r"\?(?: (\w+)(?: (.+?))??)?? (=|has|lacks) (.+)")


def check(played, claim, game_readers=None):
    name, arguments, relation, value = CLAIM.fullmatch(claim).groups()
    found, wanted = _read(played, name, game_readers), literal_eval(value)
    if callable(found):
        found = found(*arguments.split(", ") if arguments else ())
    if relation == "=":
        holds = found == wanted
    elif isinstance(wanted, dict):
        holds = (wanted.items() <= found.items()) == (relation == "has")
    else:
        holds = (wanted in found) == (relation == "has")
    assert holds, f"{claim}\nFound: {found!r}"


def _read(played, name, game_readers):
    if name is None:
        return played
    if hasattr(type(played), name):
        return getattr(played, name)
    return partial(getattr(game_readers, name), played)
