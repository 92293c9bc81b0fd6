import pytest

from rules.characters.stock import stock_characters
from rules.d100.combat.inventory import Gear


@pytest.mark.rule("d100-stock")
def test_a_stock_npc_comes_by_its_name_alone(agents):
    agents("st> /scene start")
    assert "Cult Leader" in agents("st> ?/scene add name:cul").choices
    assert not agents("ana> ?/scene add name:cul").choices
    added = agents("st> /scene add name:cultist")
    assert "stock" not in added.public
    assert agents.rating("Cultist", "Melee Weapons") == 40
    assert "joins" in agents("st> /scene add name:Cultist").public
    agents("st> /scene add name:thug traits:STR 5")
    assert agents.rating("thug", "Melee Weapons") == 30


def test_every_stock_sheet_is_read_whole(agents):
    agents("st> /scene start")
    stock = stock_characters(agents.table()).values()
    assert len(stock) >= 15
    for one in stock:
        assert "custom" not in agents(f"st> /scene add name:{one.name}")
    assert agents.rating("Crawling Mass", "HP") == 50
    assert agents.rating("Soldier", "Armor") == 5
    weapons = agents.stored(Gear, "Tunnel Lurker").weapons
    assert ("1d8+2", 3) in [(weapon.damage, weapon.piercing) for weapon in weapons]
