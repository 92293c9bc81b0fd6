"""The World of Darkness entries of `/play`."""

from rules.wod.werewolves.packs import Pack
from tests.fights import duel, scoring, switch
from tests.rules.wod.readers import advantage, frenzy_cause, frenzy_check, rounds_left


def test_aim_cover_and_reload(play):
    duel(play, "wod", mara="light pistol", scene=True)
    assert "Aim" not in play("ben> /play").options
    assert "Reload" not in play("ana> /play").options
    assert "Attack…" not in play("ana> <Aim>").options
    play("ben> /play\nben> <Take cover>\nben> <partly>\nst> /scene next\nst> /scene next")
    shot = scoring(play, 0, "ana> /play\nana> <Attack…>\nana> <Bo>")
    assert (shot.terms["Aiming"], shot.dice) == (1, 2 + 1 + 2 + 1 - 2)
    assert rounds_left(shot, "Mara") == {"light pistol": (17, 18)}
    play("st> /scene next\nst> /scene next\nana> /play\nana> <Reload>")
    assert not rounds_left(play, "Mara")


def test_willpower_on_defense_and_a_grapples_moves(play):
    duel(play, "wod", scene=True)
    play("ben> /play\nben> <Defend with Willpower>")
    assert scoring(play, 1, "st> /grapple who:Mara target:Bo").gauge("Bo", "Willpower") == (3, 4)
    moves = play("st> /scene next\nben> /play\nben> <Grapple on>")
    assert moves.options == ["escape", "overpower", "damage"]
    assert scoring(play, 2, "ben> <damage>").terms["Mara's Strength"] == -3


def test_a_night_at_court(wod):
    wod("""
        ana> /character create name:Lu kind:vampire traits:Presence 3, Persuasion 2, Fame 1
        ben> /character create name:Bo
        st> /character create name:Aldo kind:vampire npc:true
        st> /play
    """)
    assert frenzy_cause(wod("st> <Predator>\nst> <Aldo>"), "Lu") == "anger"
    wod("st> <Provoke>\nst> { | hunger | 2}")
    assert (frenzy_cause(wod, "Lu"), frenzy_check(wod, "Lu")) == ("hunger", (0, 2))
    wod("ana> /play\nana> <Presence>\nana> <Persuasion>\nana> <Roll with a circumstance>")
    assert wod("ana> <famous>").dice == 6
    assert "finds a vessel" in scoring(wod, 1, "ana> <Feed: hunt>\nana> <Presence + Pers>")
    wod("ana> <Give blood>\nana> {Bo | Yes}\nben> [Drink]")
    assert wod("ben> /play\nben> <Blood buff>").gauge("Bo", "Vitae") == (0, 1)


def test_xp_is_awarded_and_spent_once_its_price_is_seen(wod):
    wod("ana> /character create name:Lu traits:Fame 1")
    assert "Spend XP…" not in wod("ana> /play").options
    wod("st> /play\nst> <Award XP>\nst> {12 | The court}")
    assert "4 XP" in wod("ana> /play\nana> <Spend XP>\nana> <Fame>").only("ana")
    assert wod.rating("Lu", "Fame") == 1
    wod("ana> [Buy]\nst> /table lock")
    assert "Buy" not in wod("ana> /play\nana> <Spend XP>\nana> <Fame>").buttons
    assert wod.rating("Lu", "Fame") == 2
    assert wod("st> [Approve]").change("Lu", "XP") == (8, 2)


def test_the_moons_gifts(play):
    play("""
        st> /table setup rules:gritty
        st> /moon phase:gibbous
        ana> /character create name:Ca kind:werewolf traits:Auspice: Cahalith, Expression 2
        ben> /character create name:Ra kind:werewolf traits:Auspice: Rahu, Wits 4
        ana> /play
        ana> <Presence>
        ana> <Expression>
    """)
    assert scoring(play, 0, "ana> <Cahalith>\nana> <2>").successes == 2
    picked = play("ana> <Pick the gibbous>\nana> <athletics>")
    assert "Pick the gibbous moon's boon…" not in picked.options
    assert play("ana> /roll pool:dex+athletics").terms["gibbous moon"] == 1
    assert advantage(scoring(play, 2, "ben> /play\nben> <Rahu>\nben> <Ca>"), "Ra") == {"Ca": 1}


def test_a_larp_month(play):
    play("""
        st> /table setup rules:larp
        ana> /character create name:El kind:werewolf traits:Auspice: Elodoth, Essence 2, Sta 3
        ana> /character set traits:Metabolic Control 2
        ana> /pack create name:Ash
        st> /pack locus pack:Ash name:Well rating:1
        ana> /play
    """)
    assert play("ana> <See your moon>").gauge("El", "Essence") == (3, 10)
    assert play("ana> <Regain Essence>\nana> {2 | Well}").gauge("El", "Essence") == (5, 10)
    assert play.table().all(Pack)[0].loci["Well"].drawn == 2
    assert play("ana> <Regain Essence>\nana> {4}").gauge("El", "Essence") == (9, 10)
    assert "Metabolic Control" in play("! next 8 2\nana> <Metabolic Control>").effects("El")
    play("ana> <Submit a downtime>\nana> {Patrol}")
    assert "Patrol" in play("st> /downtime list who:everyone")
    switch(play, "attendance-xp", "off")
    assert "Submit a downtime action…" not in play("ana> /play").options


def test_a_spirit_rolls_its_own_traits(wod):
    wod("st> /character create name:Imp kind:spirit npc:true traits:Rank 1, Power 2, Finesse 3")
    assert "Brawl 3" not in wod("st> /play who:Imp").options
    assert wod("st> <Power + Finesse>\nst> [Roll]").dice == 5
    assert wod("st> <Spend 1 Essence>").gauge("Imp", "Essence") == (9, 10)
