from datetime import date

import pytest

from rules.model.periods import Period
from rules.time.clock import Clock
from rules.wod.chronicle.downtime_log import log_of
from rules.wod.chronicle.months import first_day, month_of, this_month
from tests.rules.wod.readers import xp_gained

NEXT_MONTH = "st> /st clock next:month\nst> [Confirm]"
TOTEM = "ana> /pack totem"
JANUARY, FEBRUARY, MARCH = (month_of(date(2026, month, 1)) for month in (1, 2, 3))


def lateness(larp, month):
    """Of each action in that month's log."""
    log = log_of(larp.table(), month)
    return [log.is_late(action) for action in log.actions]


@pytest.mark.rule("months")
def test_the_month_turns_by_itself_and_only_once(larp):
    larp(f"st> /moon zone:New York\n{TOTEM}\n! date 2026-02-01 04:30")
    assert "The next begins on 1 February 2026" in larp.refused(TOTEM)
    assert larp(f"! date 2026-02-01 05:30\n{TOTEM}").change("Ash", "Totem") == (1, 2)
    larp(f"! date 2026-02-27 21:00\n{NEXT_MONTH}")
    assert first_day(this_month(larp.table())) == date(2026, 3, 1)
    assert larp(TOTEM).change("Ash", "Totem") == (2, 3)
    larp("! date 2026-03-02 21:00")
    assert "on 27 February 2026" in larp.refused(TOTEM)
    assert larp(f"! date 2026-04-02 21:00\n{TOTEM}").change("Ash", "Totem") == (3, 4)


def test_a_game_pays_what_a_past_month_still_owes_and_begins_a_night(larp):
    larp("ana> /downtime submit action:Patrol\nst> /xp open\nst> /xp close\nst> [Award XP]")
    larp("! date 2026-02-14 19:00\nst> /xp award who:Ash reason:monthly actions")
    opened = larp("st> /xp open\nst> [Open the game]")
    assert xp_gained(opened) == {"Ash": 2}
    clock = larp.table().one(Clock)
    assert (clock.current(Period.NIGHT), clock.current(Period.SESSION)) == (2, 2)
    assert "Nobody is owed" in larp.refused("st> /downtime award")
    assert "February 2026: 0 actions" in larp("st> /downtime list")
    assert larp("st> ?/downtime list month:").choices == ["February 2026", "January 2026"]
    assert "Patrol" in larp("st> /downtime list month:jan")
    assert "Patrol" not in larp("ben> /downtime list month:jan")


def test_due_dates_across_the_end_of_a_month(larp):
    submit = "/downtime submit action:Patrol"
    assert "31 March" in larp.refused("st> /downtime due date:03/04")
    larp("st> /downtime due date:Jan 31st")
    assert log_of(larp.table(), JANUARY).due == date(2026, 1, 31)
    larp("st> /downtime due date:2 February")
    assert log_of(larp.table(), JANUARY).due == date(2026, 2, 2)
    larp(f"! date 2026-02-02 21:00\nana> {submit}")
    larp(f"! date 2026-02-03 21:00\nben> {submit}")
    assert lateness(larp, JANUARY) == [False, True]
    larp("st> /downtime due date:10 Feb")
    assert log_of(larp.table(), FEBRUARY).due == date(2026, 2, 10)
    larp(f"ben> {submit}")
    assert lateness(larp, FEBRUARY) == [False]
    larp("! date 2026-02-20 21:00\nst> /downtime due date:10 March 2026")
    assert log_of(larp.table(), MARCH).due == date(2026, 3, 10)
    assert xp_gained(larp("st> /downtime award")) == {"Ash": 2, "Birch": 2}
