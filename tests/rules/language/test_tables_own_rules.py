"""House rules of kinds that real tables post: on others' rolls, on time, and on listed feats."""

import pytest

from tests.rules.language.test_commands import form, own


def add(play, fields, name="Ours"):
    return form(play, "/rules add", name, fields)


@pytest.fixture
def party(play):
    play("st> /table setup rules:d20")
    play("ana> /character create name:Ezra traits:HP 30, AC 14, Climb +6, sword +5 1d8")
    play("ben> /character create name:Bo traits:HP 40, Heal +5, mace +5 1d6, Feats: Quick Draw")
    return play


@pytest.fixture
def fight(party):
    party("st> /scene start\nst> /scene join who:Ezra initiative:20")
    party("st> /scene join who:Bo initiative:11")
    party("st> /scene add name:Orc traits:HP 60, AC 13, axe +4 1d8 initiative:5")
    return party


@pytest.fixture
def agent(play):
    play("st> /table setup rules:d100")
    play("ana> /character create name:Reyes traits:POW 10, Search 50")
    return play


def test_a_friend_can_add_to_a_roll_outside_a_scene_but_not_to_a_secret_one(party):
    add(party, 'on = "an ally rolls"\noffer = "Lend a hand"\ndo = "total = total + 2"')
    assert "Lend a hand" not in str(party("! next 9\nana> /roll pool:Climb secret:st").buttons)
    party("! next 9\nana> /roll pool:Climb")
    party.refused("ana> [Lend a hand]")
    helped = party("ben> [Lend a hand]")
    assert helped.total == 17
    assert "Bo uses Ours" in helped


def test_a_foes_miss_and_an_allys_fall_are_events(fight):
    add(fight, 'after = "enemy misses"\nif = "is player"\ndo = "say Miss {foe misses this scene}."')
    assert "Miss 1." in fight("! next 2\nst> /attack who:Orc target:Ezra")
    assert "Miss" not in fight("! next 2\nana> /attack target:Orc")
    add(fight, "when an ally drops, become shaken", "Dismay")
    fallen = fight("st> /health damage amount:31 who:Ezra")
    assert ("shaken" in fallen.effects("Bo"), fallen.effects("Orc")) == (True, {})


def test_a_witness_does_not_learn_what_an_ally_had_to_reach(fight):
    add(fight, 'after = "ally misses"\ndo = "say Needed {rating}."')
    assert "Needed ?." in fight("! next 2\nana> /attack target:Orc")


def test_a_modifier_can_last_for_one_roll_or_until_the_next_turn(fight):
    steps = '["allies get +1 attack for 1 roll", "get -2 AC until your next turn"]'
    assert "until next turn" in add(fight, f"harmless = true\ndo = {steps}")
    assert "−2 AC until their next turn" in fight("ana> /power use name:Ours")
    fight("st> /scene next\nben> /roll pool:Heal")
    assert fight("! next 2\nben> /attack target:Orc").total == 8
    assert fight("! next 2\nben> /attack target:Orc").total == 7
    assert fight("st> /scene next").rating("Ezra", "AC") == 12
    assert fight("st> /scene next").rating("Ezra", "AC") == 14


def test_initiative_has_an_event_and_a_listed_feat_can_be_asked_for(party):
    slow = 'if = "amount <= 2 and not Quick Draw"\ndo = "become dazed for 1 turn"'
    add(party, f'on = "rolls initiative"\n{slow}')
    add(party, 'has = "Quick Draw"\nset."Initiative roll" = "median(natural, 1d20, 1d20)"', "Calm")
    assert "dazed" in party("st> /scene start\n! next 1\nana> /scene join").effects("Ezra")
    joined = party("! next 19 1 2\nben> /scene join")
    assert (joined.initiative("Bo"), joined.effects("Bo")) == (2, {})
    add(party, "at the start of each round, roll initiative", "Churn")
    assert own(party, "churn")["do"] == ["roll initiative"]
    assert own(party, "churn")["on"] == ["round start"]


def test_a_spells_dc_can_be_narrowed_to_the_spell(fight):
    add(fight, 'counts_as = "frost"\nsave = "Ref"\ndc = "Spell DC"\non_failure = "target takes 1"')
    add(fight, 'tags = "frost"\nadd."Spell DC" = 3', "Cold focus")
    add(fight, 'tags = "ours"\nadd."Casting modifier" = 1', "Signature")
    assert fight("ana> /power use name:Ours target:Orc").dc == 14


def test_an_hourly_rule_follows_rests_and_the_clock(agent):
    add(agent, 'on = "hour end"\ncondition = "chilled"\ndo = "lose 1 WP"')
    add(agent, 'do = "become chilled for 4 hours"', "Soaked")
    agent("ana> /power use name:Soaked\nana> /health rest length:40 unit:minutes")
    assert agent("ana> /health rest length:30 unit:minutes").gauge("Reyes", "WP") == (9, 10)
    assert agent("st> /st clock next:hour\nst> [Confirm]").gauge("Reyes", "WP") == (8, 10)
    assert agent("st> /st clock next:night\nst> [Confirm]").gauge("Reyes", "WP") == (6, 10)


def test_what_is_counted_this_hour_is_forgotten_overnight(agent):
    add(agent, 'after = "rolls"\ndo = "say Try {rolls this hour}."')
    assert "Try 2." in agent("ana> /roll pool:Search\nana> /roll pool:Search")
    agent("st> /st clock next:night\nst> [Confirm]")
    assert "Try 1." in agent("ana> /roll pool:Search")


def test_the_rolled_skill_can_fall(agent):
    add(agent, 'after = "rolls"\nif = "natural = 100"\ndo = "improve (-1)"')
    assert agent("! next 100\nana> /roll pool:Search").change("Reyes", "Search") == (50, 49)


def test_a_price_can_be_narrowed_to_some_traits(wod):
    wod("ana> /character create name:Mara\nst> /xp award who:Mara reason:play amount:9")
    add(wod, 'tags = "mental"\nadd."Skill cost" = -1')
    assert wod("ana> /xp buy trait:Occult").change("Mara", "XP") == (9, 7)
    assert wod("ana> /xp buy trait:Brawl").change("Mara", "XP") == (7, 4)


def test_a_deck_is_described_with_one_stop_and_reads_back(agent):
    rows = ["say A crow looks on.", "say Bells", "lose 1 WP"]
    said = "A deck of 3. 1: say “A crow looks on.” 2: say “Bells”. 3: lose 1 WP."
    assert said in add(agent, f'[[table]]\nname = "Omens"\nrows = {rows}')
    add(agent, said, "Signs")
    assert own(agent, "signs-table")["rows"] == own(agent, "omens-table")["rows"]


def test_what_would_load_and_do_nothing_is_refused(agent):
    for fields, reason in {
        'traits = "Search"\nadd."WP from sleep" = 2': "read outside any roll",
        'if = "roll is social"\nset."Most SAN" = 50': "read outside any roll",
        'if = "SAN < SAN.max"\npercent = -5': "the figure Most SAN",
        'if = "rolls this minute > 1"\npercent = -5': "by the minute",
        'on = "ally rests"\ndo = "say Hush."': "a roll or a blow",
        "when an ally hits, the target is stunned": "where target is the ally",
        'do = "get +1 DEX for 1 roll"': "No roll would use up DEX",
        'do = "become keen for 1 roll"': "get +1 attack for 1 roll",
        'do = "target becomes dazed until your next turn"': "until their next turn",
    }.items():
        assert reason in add(agent, fields)


def test_a_test_of_initiative_is_pointed_to_its_event(party):
    fields = 'on = "rolls"\ntags = "initiative"\ndo = "say Go."'
    assert "rolls initiative" in add(party, fields)
    assert "use the field initiative" in add(party, 'tags = "initiative"\nbonus = 2')


def test_a_step_for_allies_says_that_it_needs_a_scene(party):
    add(party, 'do = "allies heal 1"')
    assert "reaches nobody else" in party("ana> /power use name:Ours")


def test_a_san_loss_takes_a_circumstance(agent):
    add(agent, 'on = "loses SAN"\ncircumstance = "familiar"\ndo = "amount = amount / 2"')
    lost = agent("! next 80 4\nana> /sanity roll loss:0/1d6 familiar")
    assert lost.change("Reyes", "SAN") == (50, 48)
    lost = agent("! next 80 2\nana> /roll pool:0/1d6 violence familiar")
    assert lost.change("Reyes", "SAN") == (48, 47)
    assert lost.rating("Reyes", "Violence incidents") == 1
    assert "no source called “famous”" in agent("ana> /sanity roll loss:0/1d6 famous")


def test_an_offer_reworks_points_and_healing_by_hand_and_owns_up_elsewhere(fight):
    add(fight, '[[pool]]\nname = "Doom"\nmax = 9\nstart = 0')
    add(fight, 'on = ["gains Doom", "heals"]\noffer = "Double"\ndo = "amount = amount * 2"')
    fight("ana> /character pool name:Doom change:regain amount:2")
    assert fight("ana> [Double]").gauge("Ezra", "Doom") == (4, 9)
    fight("st> /health damage amount:10 who:Ezra\nana> /health heal amount:3")
    assert fight("ana> [Double]").gauge("Ezra", "HP") == (26, 30)
    add(fight, 'on = "turn start"\ndo = "gain 1 Doom"', "Creep")
    assert "Ours is not offered" in fight("st> /scene next")


def test_one_who_is_spared_dying_is_disabled(party):
    add(party, 'set.Dying = "HP < -2"')
    hit = party("st> /health damage amount:32 who:Ezra")
    assert (hit.hp_lost, hit.health("Ezra")) == (32, "disabled")
