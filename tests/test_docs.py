"""The docs are kept true: the reference is generated, and the examples are played."""

import re
from pathlib import Path

import pytest

from tests import reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(reference.DOCS.glob("*.md"))]
EXAMPLE = re.compile(r"^```play\n(.*?)^```", re.MULTILINE | re.DOTALL)


def test_the_reference_is_up_to_date(play):
    for path, text in reference.pages(play.practice.bot.tree).items():
        assert path.read_text("utf-8") == text, f"{path.name} is out of date: run make docs"


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))],
    ids=lambda p: p.name,
)
def test_examples_play_as_shown(play, page):
    """A page's `play` blocks are one game. A line starting with `|` is part of the last answer."""
    for line in "".join(EXAMPLE.findall(page.read_text("utf-8"))).splitlines():
        if line.lstrip().startswith("|"):
            answer = play.log[-1]
            assert line.lstrip(" |") in f"{answer.text}\n{answer!r}"
        else:
            play(line)
    assert not play.practice.chance.queue


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
