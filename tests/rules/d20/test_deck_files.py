import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.d20.crits.cards import Discards, built_in, deck_of
from rules.d20.crits.parse_effect import read_effect
from rules.engine.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "multiplier", "automated", "manual"),
    [
        ("Double damage and 1d4 bleed.", 2, ["bleed 1d4"], []),
        ("Normal damage and 1d8 bleed", 1, ["bleed 1d8"], []),
        ("x3 damage, plus 2 points of bleed damage", 3, ["bleed 2"], []),
        ("Triple damage. Target is knocked prone.", 3, ["prone"], []),
        ("Target is stunned for 1d4 rounds (Fort negates).", 1, ["stunned 1d4 rounds/Fort"], []),
        ("Will save or be dazed for one round", 1, ["dazed 1 round/Will"], []),
        ("Sickened for 1 minute. Fortitude negates.", 1, ["sickened 10 rounds/Fort"], []),
        ("1d2 Str and Dex damage", 1, ["1d2 Str damage", "1d2 Dex damage"], []),
        ("Blinded and deafened 2 rounds", 1, ["blinded 2 rounds", "deafened 2 rounds"], []),
        ("Takes a –2 penalty on attack rolls for 3 rounds", 1, ["−2 attacks 3 rounds"], []),
        ("Double damage and target is pushed 10 feet.", 2, [], ["target is pushed 10 feet"]),
        ("1 Con bleed", 1, [], ["1 Con bleed"]),
        ("If it flies, double damage and prone", 1, [], ["If it flies, double damage and prone"]),
        ("Double damage and prone, if it is Small", 1, [], None),
        ("Double damage. You are dazed and prone", 2, [], ["You are dazed and prone"]),
        ("Blinded and deafened until dawn", 1, [], ["Blinded and deafened until dawn"]),
        (
            "-1 to attacks, spells and songs for 2 rounds",
            1,
            [],
            ["-1 to attacks, spells", "songs for 2 rounds"],
        ),
        ("Stunned (DC 20 Fort negates)", 1, [], ["Stunned (DC 20 Fort negates)"]),
    ],
)
def test_effects_as_people_write_them(text, multiplier, automated, manual):
    reading = read_effect(text)
    assert reading.multiplier == multiplier
    assert [f"{rider}/{rider.save}".rstrip("/") for rider in reading.riders] == automated
    assert reading.manual == ([text] if manual is None else manual)


WORDS = [*",.()", "and", "1d4", "0", "bleed", "dazed", "Fort negates", "for", "rounds", "if", "-2"]


@given(st.lists(st.sampled_from(WORDS)))
def test_any_effect_is_read_or_refused(words):
    with suppress(Refusal):
        assert read_effect(" ".join(words)).multiplier == 1


def test_an_import_says_what_it_cannot_automate(table, import_deck):
    played = import_deck(
        "2,Blunt,Shove,Double damage and target is pushed 10 feet.",
        ",magic,Zap,1d6 fire damage",
        "1,magic,Fizz,Normal damage",
    )
    assert "2 cards, 3 entries" in played
    assert "Row 2, Shove: target is pushed 10 feet" in played
    assert "Zap" in table("ana> /crit deck card:2")
    table("ana> /crit style style:deck")
    crit = "ana> /crit hit damage:1d8 multiplier:2 type:"
    assert table(f"! next 2 5\n{crit}fire").sums == [13]
    assert "no piercing entries, so dice decide" in table(f"{crit}piercing")
    assert "52 cards" in table("st> /crit deck action:built-in")


def test_a_bad_file_changes_nothing_and_names_the_row(table, import_deck):
    good = "1,slashing,Cut,Double damage"
    for row, cause in [
        ("2,psychic,Ow,Double damage", "Row 3, type: There is no type called “psychic”"),
        ("1,slashing,Again,Double damage", "Row 3, type: Card 1 already has"),
        ("n/a,magic,Ow,Double damage", "Row 3, card: “n/a” names no card"),
        ("two,magic,Ow,Double damage", "Row 3, card: This card is “two”"),
        ("2,slashing,,Double damage", "Row 3, name"),
        ("2,slashing,Ow,", "Row 3, effect"),
        ("2,slashing,Ow,999d99 bleed", "Row 3, effect"),
        ("2,slashing,Ow,Double damage, 1d4 bleed", "Row 3 has"),
    ]:
        assert cause in import_deck(good, row, send=table.refused)
    assert "no effect column" in import_deck("1,s,Cut", header="card,type,name", send=table.refused)
    assert "Only a Storyteller" in import_deck(
        good, send=lambda line: table.refused(line.replace("st>", "ana>", 1))
    )
    assert "Only a Storyteller" in table.refused("ana> /crit deck action:shuffle")


def test_discards_that_are_no_cards_count_for_nothing(table):
    [path] = table("st> /table export").messages[0].files
    exported = json.loads(Path(path).read_text("utf-8-sig"))
    exported["documents"]["crit-discards"] = {"": {"numbers": [-1, 0, 7, 7, 99]}}
    Path(path).write_text(json.dumps(exported), "utf-8")
    table(f"st> /table import file:{path}\nst> [Replace]\nana> /crit style style:deck")
    assert "51 to draw, 1 discarded" in table("ana> /crit deck")
    table("ana> /character create name:Oda traits:club, longspear")
    assert "Keyhole" in table("! next 3 4\nana> /crit hit damage:1d8+1 multiplier:3")
    assert table.table().one(Discards).numbers == [3, 4, 7]


def test_an_exported_deck_imports_unchanged(table):
    [path] = table("ana> /crit deck action:export").messages[0].files
    assert "208 of 208 entries fully automated" in table(f"st> /crit import file:{path}")
    assert deck_of(table.table()) == built_in()
