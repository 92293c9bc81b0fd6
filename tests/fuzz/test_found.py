"""Texts that once crashed a parser, or held it for minutes."""

import pytest

from rules.engine.refusal import Refusal
from tests.fuzz.parsers import PARSERS, context


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("guided rows", "1-6: say A scar.;", "A step is empty"),
        ("rule form", '[[rule]]\nname = "A"\ndo = ["say Boo", " "]', "A step is empty"),
        ("deck file", f"card,type,name,effect\n{'0' * 99_999}x,magic,Zap,prone", "limit is 50"),
    ],
    ids=lambda value: value[:20],
)
def test_it_is_refused_with_its_cause(name, text, reason):
    parser = PARSERS[name]
    with pytest.raises(Refusal, match=reason):
        parser.read(context(parser.ruleset), text)
