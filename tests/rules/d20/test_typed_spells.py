from rules.d20.gear.inventory import INVENTORY


def test_a_list_of_spells_needs_no_quotes_and_ends_at_what_is_no_spell(table):
    table("ana> /character create name:Ezra traits:Spells: Fireball, mage armor, Shield, dagger")
    ezra = table.character("Ezra")
    assert ezra.notes["Spells"] == "Fireball, mage armor, Shield"
    assert "dagger" in [weapon.name for weapon in INVENTORY.weapons(table.table(), ezra)]
    assert table.rating("Ezra", "AC") == 10


def test_any_other_list_is_refused_with_the_way_to_write_it(table):
    line = "ana> /character create name:Ezra traits:Languages: Common, Elven"
    assert "put the list in quotes" in table.refused(line)
