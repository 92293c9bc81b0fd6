"""A table's own rules in play."""

from pathlib import Path

import pytest

from rules.wod.pools.pool import PoolRolled

# The first release's documented examples.
WOD_FILE, D100_FILE = (
    Path(__file__).with_name(f"first-{game}.toml").read_text("utf-8") for game in ("wod", "d100")
)


@pytest.fixture
def load(tmp_path):
    def line(text, seat="st"):
        (path := tmp_path / "rules.toml").write_text(text, "utf-8")
        return f"{seat}> /rules import file:{path}"

    return line


def add(play, name, sentence):
    added = play(f"st> /rules add\nst> {{{name} | {sentence}}}")
    assert f"{name} is" in added.public
    return added


def test_a_rule_from_the_form_behaves_like_a_built_in_one(play):
    play("""
        st> /table setup rules:gritty
        ana> /character create name:Mara kind:vampire traits:Occult 1
        bo> /character create name:Ivo traits:Occult 1
    """)
    assert "Only a Storyteller" in play.refused("ana> /rules add")
    added = play("st> /rules add\nst> {Blood lore | +2 Occult for vampires | The dead remember.}")
    assert "+2 dice on Occult rolls, for any vampire." in added.public
    play("! restart")
    played = play("ana> /roll pool:int+occult")
    assert played.terms == {"Intelligence": 1, "Occult": 1, "Blood lore": 2}
    assert "Blood lore" not in play("bo> /roll pool:int+occult").terms
    assert "Blood lore" not in play("ana> /roll pool:int+wits").terms
    assert "Blood lore 2" in play("ana> /odds pool:int+occult")
    assert "The dead remember." in play("bo> /rules show rule:blood-lore")
    play("st> /rules set rule:blood-lore value:off")
    assert "Blood lore" not in play("ana> /roll pool:int+occult")
    assert "is rewritten" in add(play, "Blood lore", "+3 Occult")
    assert play("st> ?/rules remove rule:").choices == ["blood-lore"]
    assert "Only a Storyteller" in play.refused("ana> /rules remove rule:blood-lore")
    assert "switched off with" in play.refused("st> /rules remove rule:pools")
    play("st> /rules remove rule:blood-lore")
    assert "no rule called" in play.refused("bo> /rules show rule:blood-lore")
    play("st> /undo")
    assert play("bo> /roll pool:int+occult").terms["Blood lore"] == 3
    play("st> /rules add")
    assert "You wrote: Typo · +2 Ocult" in play.refused("st> {Typo | +2 Ocult}")
    play("st> /rules add")
    assert "A built-in rule is called" in play.refused("st> {Dice pools | +2 Occult}")


def test_the_file_of_the_docs(play, load):
    play("""
        st> /table setup rules:wod
        ana> /character create name:Mara kind:werewolf traits:Stealth 1, Essence 5, small ax, knife
        bo> /character create name:Ivo
    """)
    assert "Only a Storyteller" in play.refused(load(WOD_FILE, "ana"))
    assert "3 house rules" in play(load(WOD_FILE)).public
    assert play("ana> /attack target:Ivo weapon:ax").fact(PoolRolled).again == 8
    assert "Keen axes" in play.log[-1]
    assert play("ana> /attack target:Ivo weapon:knife").fact(PoolRolled).again == 10

    assert "Shadow cloak" not in play("ana> /roll pool:dex+stealth")
    assert play("ana> ?/rules use rule:").choices == ["shadow-cloak"]
    assert play("ana> /rules use rule:shadow").gauge("Mara", "Essence") == (4, 10)
    assert play("ana> /roll pool:dex+stealth").terms["Shadow cloak"] == 3
    assert play("ana> /roll pool:dex+stealth").terms["Shadow cloak"] == 3
    play("st> /st clock next:scene\nst> [Confirm]")
    assert "Shadow cloak" not in play("ana> /roll pool:dex+stealth")
    assert "it is once a night" in play.refused("ana> /rules use rule:shadow")
    play("st> /st clock next:night\nst> [Confirm]")
    assert play("ana> /rules use rule:shadow").gauge("Mara", "Essence") == (3, 10)
    assert "has no Essence" in play.refused("bo> /rules use rule:shadow")
    assert "not used with this command" in play.refused("ana> /rules use rule:keen-axes")


def test_each_effect_and_condition_of_the_world_of_darkness(play):
    play("""
        st> /table setup rules:wod
        ana> /character create name:Mara kind:werewolf traits:Str 4, Brawl 2, Crafts 1, Drive 1
        bo> /character create name:Ivo traits:Sta 5, Athletics 3
    """)
    add(play, "Nimble", "+1 Defense and +1 Initiative per dot of Athletics")
    assert (play.rating("Ivo", "Defense"), play.rating("Ivo", "Initiative")) == (4, 5)
    add(play, "Moonfang", "+1 damage in Dalu under the half moon against mortals")
    assert "Moonfang" not in play("! next 8 1\nst> /attack who:Mara target:Ivo")
    play("ana> /werewolf shift form:Dalu essence:true")
    hit = play("! next 8 1 1\nst> /attack who:Mara target:Ivo")
    assert hit.damage_terms == {"success": 1, "Moonfang": 1}
    add(play, "Sore", "-1 at 7 boxes or fewer when wounded")
    assert play("bo> /roll pool:wits").terms["Sore"] == -1
    assert "Sore" not in play("ana> /roll pool:wits")
    assert "Sore" not in play("cy> /roll pool:3")
    add(play, "Knack", "1 automatic success and rote on Crafts, twice a scene")
    play("ana> /rules use rule:knack")
    assert "does not stack" in play.refused("ana> /rules use rule:knack")
    assert "Knack" not in play("ana> /roll pool:wits")
    crafted = play("! next 1 2 3 4\nana> /roll pool:wits+crafts")
    assert (crafted.fact(PoolRolled).successes, crafted.successes) == (0, 1)
    assert "rote: Knack" in crafted
    assert "Knack" not in play("ana> /roll pool:wits+crafts")
    add(play, "Slick", "-2 Drive or Brawl, circumstance:rain")
    assert "Add rain if Slick applies" in play("ana> /roll pool:dex+drive")
    assert play("ana> /roll pool:dex+drive rain").terms["Slick"] == -2
    assert play("ana> /attack target:Ivo how:rain").terms["Slick"] == -2


def test_at_a_d100_table(play, load):
    play("st> /table setup rules:wod")
    assert "The d100 ruleset, 1 house rule, 1 switch" in play(load(D100_FILE))
    play("st> /rules set rule:private-sheets value:off")
    play("ana> /character create name:Mara traits:Firearms 50, HP 5/10")
    play("bo> /character create name:Ivo")
    assert "Shaky" not in play("ana> /roll pool:Firearms")
    play("ana> /character set traits:HP 4")
    assert play("ana> /roll pool:Firearms").terms["Shaky hands"] == -10
    assert "Shaky" not in play("ana> /roll pool:Search")
    add(play, "Brutal", "+2 damage on Unarmed Combat")
    play("st> /rules set rule:applying-damage value:all-damage-waits off")
    hit = play("! next 5 3\nst> /attack who:Mara target:Ivo how:surprise")
    assert hit.damage_terms["Brutal"] == 2


def test_at_a_d20_table(play):
    play("""
        st> /table setup rules:d20
        ana> /character create name:Mara traits:HP 10, battleaxe +5 1d8
        bo> /character create name:Ivo kind:undead traits:HP 30, AC 10
    """)
    add(play, "Bane", "+2 and +3 damage with axes against undead")
    add(play, "Bones", "+4 AC for undead")
    hit = play("! next 10 1\nst> /attack who:Mara target:Ivo")
    assert (hit.terms["Bane"], hit.damage_terms["Bane"], hit.dc) == (2, 3, 14)
    assert "Bane" not in play("ana> /roll pool:Will")


def test_another_table_loads_the_lot(play, load):
    play("""
        st> /table setup rules:larp
        st> /rules set rule:success-cap value:off
        st> /rules set rule:automatic-damage value:on
        st> /rules set rule:applying-damage value:all-damage-waits on
        st@other> /table setup rules:d20
        st@third> /table setup rules:d20
    """)
    play(load(WOD_FILE))
    add(play, "Slick", "-2 trait:Sailing, circumstance:rain, with Wits 2")
    play("st> /rules set rule:keen-axes value:off")
    [path] = play("ana> /rules export").messages[0].files
    play(f"st@other> /rules import file:{path}")
    assert play.table("other").config == play.table().config
    [path] = play("st> /table export").messages[0].files
    play(f"st@third> /table import file:{path}\nst@third> [Replace]")
    assert play.table("third").config == play.table().config


def test_a_mistake_names_its_line_and_field(play, load):
    play("st> /table setup rules:wod")
    good = (
        '[[rule]]\nname = "Good"\ntext = """\ndice = 1\n"""\ndice = 1\n\n[[rule]]\nname = "Bad"\n'
    )
    for text, reason in [
        (good + 'traits = "Ocult"', "Line 10, traits of “Bad”: There is no trait called “Ocult”"),
        (good + "dise = 2", "Line 10, dise of “Bad”: There is no field called “dise”. Did you"),
        (good + "Dice = 2.5", "Line 10, dice of “Bad”: It takes a whole number"),
        (good + "kind = vampire", "Line 10, kind: that is not TOML"),
        (good + 'cost = "1 Mana"', "Line 10, cost of “Bad”: There is no pool called “Mana”"),
        (good + 'lasts = "ages"', "Line 10, lasts of “Bad”: “ages” is no duration"),
        (good + 'game = "d20"', "Line 10, game of “Bad”: That rule is for d20"),
        (
            good + '[[rule]]\nname = "B"',
            "Line 9, name of “Bad”: This rule does nothing",
        ),
        ("\n[[rule]]\ndice = 1", "Line 2, name: Every rule needs one"),
        ('name = “Curly”\nrote = "yes"', "Line 2, rote of “Curly”: It is true or false"),
        ("[switches]\n\ncard-drew = true", "Line 3, card-drew: There is no rule called"),
        ("[settings.applying-damage]\nall = 1", "Line 2, all: There is no setting"),
        ('ruleset = "gurps"', "Line 1, ruleset: There is no ruleset"),
        ("version = 9", "from a newer Croupier"),
        ("# nothing", "has no rules in it"),
    ]:
        assert reason in play.refused(load(text))


def test_pools_agains_and_effects_by_name(play):
    play("st> /table setup rules:wod\nana> /character create name:Mara traits:Str 2, Brawl 2")
    play("st> /rules add\nst> {Dull | no 10-again on Strength + Brawl}")
    assert "No again: Dull" in play("ana> /roll pool:str+brawl")
    assert "Dull" not in play("ana> /roll pool:dex+brawl")
    added = play("st> /rules add\nst> {Flat out | -2 except Wits, condition:prone}")
    assert "names of effects: “prone”" in added
    assert "Flat out" not in play("ana> /roll pool:str")
    play("st> /scene effect name:Prone who:Mara")
    assert play("ana> /roll pool:str").terms["Flat out"] == -2
    assert "Flat out" not in play("ana> /roll pool:wits")
    add(play, "Cursed", "-1 condition:hex")
    play("st@dm> /scene effect name:Hex who:Mara secret:true")
    assert "Cursed" not in play("ana> /roll pool:wits")
