"""Merits and Gifts on a sheet: their brackets, and totals that count them already."""

from msgspec import json

from rules.catalog import catalog
from rules.characters.optional_traits import OptionalTrait
from rules.characters.traits import rating, take_merits_out_of_totals
from rules.engine.character import Character

BODY = "Str 3, Dex 3, Sta 3, Composure 2, Fast Reflexes 2, Giant 4, Fleet of Foot 3"
TOTALS = ("Initiative", "Size", "Health", "Speed")


def totals(wod, name="Mara"):
    return [wod.rating(name, trait) for trait in TOTALS]


def contacts(wod, name):
    return wod.rating(name, "Contacts"), wod.character(name).specialties["Contacts"]


def test_every_name_is_known_to_a_sheet(wod):
    known = wod.table().rules.provided(OptionalTrait).values()
    for kind in ("vampire", "werewolf", "mortal"):
        names = [one.name for one in known if kind in (one.kinds or ["mortal"])]
        traits = ", ".join(f"{name.lower()} 1" for name in names)
        made = wod(f"st> /character create name:{kind} kind:{kind} npc:true traits:{traits}")
        assert "custom trait" not in made
        assert list(wod.character(kind).traits) == names


def test_a_merit_is_held_once_for_each_bracket(wod):
    wod("ana> /character create name:Mara traits:Status (City) 2, Status (Clan) 1")
    assert wod.character("Mara").traits == {"Status (City)": 2, "Status (Clan)": 1}
    wod("ana> /character set traits:Status 3 (clan), Status (Covenant) 1")
    assert wod("ana> /roll pool:presence+status (clan)").dice == 4
    assert wod("ana> /roll pool:presence+status.city").dice == 3
    wod("ana> /character set traits:Status (City) 0")
    assert wod.character("Mara").traits == {"Status (Clan)": 3, "Status (Covenant)": 1}


def test_so_is_any_trait_that_one_sheet_gives_twice(wod):
    wod("ana> /character create name:Mara traits:Sway (Docks) 2, Sway (Bank) 1, Archery 2 (Bows)")
    wod("ana> /character set traits:Archery (Slings)")
    assert wod.character("Mara").traits == {"Sway (Docks)": 2, "Sway (Bank)": 1, "Archery": 2}


def test_contacts_has_a_dot_for_each_field(wod):
    wod("ana> /character create name:Mara traits:Contacts (Police) 1")
    wod("ana> /character set traits:Contacts (Press) 1")
    assert contacts(wod, "Mara") == (2, ["Police", "Press"])
    wod("ben> /character create name:Ivo traits:Contacts (Police), Contacts (Press)")
    assert contacts(wod, "Ivo") == (2, ["Police", "Press"])


def test_a_typed_total_counts_its_merits_and_a_later_dot_adds(wod):
    wod(f"ana> /character create name:Mara traits:Size 6, Health 9, Initiative 7, Speed 14, {BODY}")
    assert totals(wod) == [7, 6, 9, 14]
    wod("ana> /character set traits:Fast Reflexes 1, Giant 0")
    assert totals(wod) == [6, 5, 8, 14]


def test_an_export_comes_back_with_the_same_totals(wod):
    traits = f"Size 6, Initiative 8, Status (City) 2, Status (Clan) 1, {BODY}"
    wod(f"ana> /character create name:Mara traits:{traits}")
    before = wod.character("Mara").traits
    for form in ("csv", "json"):
        (path,) = wod(f"ana> /character export format:{form}").messages[-1].files
        wod("ana> /character set traits:Size 3, Status (City) 0")
        wod(f"ana> /character import file:{path}\nana> [Overwrite]")
        assert (totals(wod), wod.character("Mara").traits) == ([8, 6, 9, 14], before)


def test_the_first_releases_totals_have_their_merits_in_them(wod):
    table = wod.table()
    merits = '"Fast reflexes":2,"Giant":4,"Fleet Of Foot":3'
    for stored, expected in (
        (f'"traits":{{{merits}}}', [4, 6, 7, 10]),
        (f'"traits":{{{merits},"Size":6}},"offsets":{{"Initiative":2,"Speed":4}}', [4, 6, 7, 11]),
        (f'"traits":{{{merits}}},"offsets":{{"Health":1}}', [4, 6, 7, 10]),
    ):
        old = json.decode(f'{{"id":"a","name":"Old",{stored}}}', type=Character)
        assert [rating(table, old, trait) for trait in TOTALS] == expected
        take_merits_out_of_totals(table, old)
        assert [rating(table, old, trait) for trait in TOTALS] == expected
        old.traits["Fast reflexes"] = 1
        assert rating(table, old, "Initiative") == 3


def test_a_merit_that_changes_no_number_stands_on_the_sheet_and_is_explained(wod):
    notes = [rule for rule in catalog().values() if rule.note and rule.group == "Merits"]
    assert len(notes) == 15
    for seat, kind in (("ana", "vampire"), ("ben", "werewolf")):
        own = [r for r in notes if r.name != {"vampire": "Fetish", "werewolf": "Haven"}[kind]]
        traits = ", ".join(f"{rule.name} 1" for rule in own)
        made = wod(f"{seat}> /character create name:{seat} kind:{kind} traits:{traits}")
        assert f"Merits {traits}" in made
    assert "status.city" in wod("ana> /rules show rule:Status")
