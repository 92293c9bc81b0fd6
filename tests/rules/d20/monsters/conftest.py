import pytest


@pytest.fixture
def meet(table):
    """Brann, and a monster called It with these traits. In a scene, Brann's turn comes first."""

    def make(traits, brann="longsword +7 1d8+3", scene=False):
        table(f"ana> /character create name:Brann traits:HP 60, AC 16, {brann}")
        if not scene:
            return table(f"st> /character create name:It npc:true traits:{traits}")
        table("st> /scene start\nana> /scene join initiative:20")
        return table(f"st> /scene add name:It initiative:5 traits:{traits}")

    return make


@pytest.fixture
def attacks(table):
    """It attacks Brann, with these dice."""
    return lambda dice, more="": table(f"! next {dice}\nst> /attack who:It target:Brann {more}")


@pytest.fixture
def struck(table):
    """Brann attacks It."""
    return lambda dice, more="": table(f"! next {dice}\nst> /attack who:Brann target:It {more}")


@pytest.fixture
def effects(table):
    return lambda who: list(table.effects(who))
