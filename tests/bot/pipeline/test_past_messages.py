"""What becomes of a message after it is sent."""

import pytest

from bot.pipeline import refused_forms
from bot.practice.controls import buttons_on
from bot.practice.server import id_for

FIGHT = """
ana> /character create name:Mara
ben> /character create name:Ivo
st> /scene start
ana> /scene join initiative:9
ben> /scene join initiative:5
"""


def in_channel(play):
    return list(play.practice.env.backend.messages[id_for("channel", "table")].values())


def turn_buttons(play):
    turns = [m for m in in_channel(play) if "'s turn · round" in m.content and not m.pinned]
    return [[button["label"] for button in buttons_on(message)] for message in turns]


def test_the_outcome_needs_no_embed(wod):
    wod("! next 8 9 2\nana> /roll pool:3")
    sent = in_channel(wod)[-1]
    assert "2 successes" in sent.content.splitlines()[0]


@pytest.mark.parametrize(("button", "says"), [("Confirm", "done"), ("Cancel", "Canceled")])
def test_a_dialog_says_how_it_ended(wod, button, says):
    dialog = wod(f"st> /st clock next:night\nst> [{button}]").messages[0]
    assert (dialog.edit, dialog.buttons) == (True, [])
    assert says in dialog.text
    assert "yet" not in dialog.text


def test_a_request_says_who_approved_it(wod):
    wod("ana> /character create name:Mara\nst> /table lock locked:true")
    assert wod("ana> /character set traits:Wits 4\nst> [Approve]").edits.startswith(
        "Approved by @st"
    )


def test_a_revealed_roll_says_so_on_each_copy(wod):
    wod("st> /roll pool:3 secret:st\n! restart")
    copies = [message for message in wod("st> [Reveal]").messages if message.edit]
    assert sorted(copy.where for copy in copies) == ["#table", "@st"][-len(copies) :]
    assert all("is revealed to the table" in c.text and not c.buttons for c in copies)
    wod("ana> /roll pool:3 secret:st\nst> /history number:H4")
    assert wod("st> [Reveal]").dm("st").startswith("H4 is revealed")


def test_an_undone_result_says_so_after_a_restart(wod):
    wod("ana> /roll pool:3 comment:first\nana> /roll pool:3 comment:second\n! restart")
    undone = wod("st> /undo").edits
    assert undone.startswith("Undone")
    assert ("first" in undone, "second" in undone) == (False, True)


def test_an_undone_secret_is_marked_only_in_private(wod):
    undone = wod("ana> /roll pool:3 secret:blind\nst> /undo")
    assert undone.dm("st").startswith("Undone: this no longer counts")
    assert undone.public + undone.edits == ""


def test_an_undone_secret_that_was_revealed_is_marked_in_the_channel_too(wod):
    undone = wod("ana> /roll pool:3 secret:st\nst@dm> [Reveal]\nst> /undo").edits
    assert undone.startswith("Undone")
    assert "Revealed by a Storyteller" in undone


def test_a_past_turn_loses_its_controls_and_the_tracker_keeps_its_own(wod):
    wod(FIGHT + "ana> /scene next\n! restart\nben> [Next]")
    *past, current = turn_buttons(wod)
    assert past == [[], []]
    assert current[:3] == ["Attack", "Panel", "Next"]
    assert [bool(buttons_on(m)) for m in in_channel(wod) if m.pinned] == [True]
    wod("st> /scene end\nst> [Confirm]")
    assert turn_buttons(wod) == [[], [], []]


def test_a_refused_form_opens_again_as_it_was_typed(wod):
    wod("st> /rules add")
    wod.refused("st> {Lore | +2 Ocult | Old\\nbooks}")
    assert wod("st> [Edit and try again]").step.form_values == ["Lore", "+2 Ocult", "Old\nbooks"]
    assert "Lore is now a rule" in wod("st> {= | +2 Occult}")
    refused_forms._drafts.clear()
    assert "copy it from above" in wod.refused("st> [Edit and try again]")


def test_open_choices_are_found_again_by_those_who_may_make_them(wod):
    wod("ana> /character create name:Mara\nst> /table lock locked:true")
    wod("ana> /character set traits:Wits 4\nana> /character set traits:Wits 5\n! restart")
    assert wod("ben> /history").buttons == []
    assert wod("st> /history").buttons == ["Open choices (2)"]
    assert "→ 4" in wod("st> [Open choices]\nst> [More]")
    wod("st> [Approve]")
    assert wod.rating("Mara", "Wits") == 4
    assert wod("st> /history").buttons == ["Open choices (1)"]


def test_a_choice_that_is_answered_by_dm_says_so_where_it_was_asked(wod):
    wod("ana> /character create name:Mara")
    wod("st> /health damage who:Mara amount:9 type:aggravated")
    applied = wod("st@dm> /history\nst@dm> [Open choices]\nst@dm> [Apply]")
    (prompt,) = [message for message in applied.messages if message.seen_by == "everyone"]
    assert prompt.edit
    assert prompt.plain.startswith("Answered by @st: Apply\n")
    assert not prompt.buttons


def test_a_mark_never_lands_on_another_tables_result_of_that_number(wod):
    wod("st@alley> /table setup rules:wod\nst> /roll pool:3 secret:me")
    assert "H2" in wod("ana@alley> /roll pool:3 secret:st").dm("st")
    assert not wod("st> /undo").dm("st")
    wod("st> /st table\nst@dm> /roll pool:3")
    assert "Undone: this no longer counts" in wod("st@dm> /undo").dm("st")
