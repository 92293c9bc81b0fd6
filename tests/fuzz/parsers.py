"""Every parser of users' text. One line here has it fuzzed, and timed by the `parsers` benchmark.

A parser is given a fresh table and the text. It may return anything, or raise a `Refusal`.
"""

# ruff: noqa: E501 - a parser is one line of the table

import json
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bot.render.markdown import line
from rules.catalog import catalog
from rules.characters.commands import create, set_traits
from rules.characters.edit_sheet import NOTE_LIMIT
from rules.characters.lookup import several
from rules.characters.traits import spellings
from rules.combat import gear
from rules.combat.attack import attack
from rules.d20.crits.deck_files import import_deck
from rules.d20.crits.parse_effect import read_effect
from rules.d20.imports.foundry_formulas import evaluate
from rules.d20.monsters.specials import read_special
from rules.d20.tactics import read_extras
from rules.d100.sanity import losses
from rules.dice import macros
from rules.dice.amounts import roll_amount
from rules.dice.roll import Request, roll, suggest_pool
from rules.engine.buttons import press
from rules.engine.chance import AverageChance
from rules.engine.context import Caller, Context
from rules.engine.refusal import Refusal
from rules.engine.table import Seating, Storyteller, Table
from rules.engine.text import Span, fold
from rules.formats.html_text import html_text
from rules.formats.json_files import read_json
from rules.formats.upload import SIZE_LIMIT, Upload
from rules.importing import house_rules
from rules.importing.characters import import_roster
from rules.importing.find_characters import find_characters
from rules.importing.sheet_formats import SheetFormat
from rules.importing.table import replace_table
from rules.language.commands import guided
from rules.language.sentences.reader import read_sentence
from rules.language.syntax.formulas import parse_formula
from rules.language.syntax.steps import parse_step
from rules.scenes.custom_effects import EffectRequest, add_custom_effect, suggest_modifiers
from rules.tables.switches import set_rule
from rules.time.calendar import read_date
from rules.wod.chronicle.buying import buy
from rules.wod.combat.areas import explosion
from tests.rules.importing.files import filled_pdf, portfolio

OPTION = 6000
"""The most characters that Discord lets an option hold."""
AWKWARD = [*' \n\t,;:|.="([{)]}+-*_#\\/%1a•', "ﷺ", "한", "²", "٣", "\u0301\u0323", "9" * 12]
_TESTS = Path(__file__).parents[1]


class Parser(NamedTuple):
    read: Callable[[Context, str], object]
    sample: str
    """Good input that uses much of the grammar. Bad input is made from its pieces."""
    ruleset: str = "gritty"
    limit: int = OPTION
    """The most characters that can reach it."""

    @property
    def pieces(self):
        return re.findall(r"[^\W\d]+|\d+|.", self.sample, re.DOTALL)

    def attempt(self, text):
        with suppress(Refusal):
            self.read(context(self.ruleset), text)


def context(ruleset):
    """An ST's, at a table with their own Mara and an NPC called Thug."""
    return _context(_table(ruleset).fork(), "1")


def _context(table, token):
    return Context(table, Caller(1, "st", is_st=True), 1, AverageChance(), token)


@cache
def _table(ruleset):
    catalog()
    ctx = _context(Table({}, datetime(2026, 1, 10, tzinfo=UTC)), "0")
    ctx.table.config.ruleset = ruleset
    ctx.table.one(Seating).storytellers = [Storyteller(1)]
    traits = "HP 9, longsword +5 1d8" if ruleset == "d20" else "Str 3, Brawl 2 (Claws), knife"
    for name, is_npc in (("Thug", True), ("Mara", False)):
        create(ctx, name, traits=traits, kind=None, npc=is_npc, player=None, force=False)
    return ctx.table.fork()


def _sheet(ctx, text):
    set_traits(ctx, text, "Mara", None, force=False)


def _roll(ctx, text):
    roll(ctx, Request(text), "Mara", None, "")


def _how(ctx, text):
    attack(ctx, "Thug", None, "Mara", 0, text, force=True)


def _gear(ctx, text):
    gear.add(ctx, text, "Mara")


def _effect(ctx, text):
    add_custom_effect(ctx, EffectRequest("Hex", text), "Mara")


def _with_macro(ctx, text):
    macros.save(ctx, "hit", "1d6+2 # axe")
    macros.expand(ctx, text)


def _form(route, *boxes):
    """The text goes in the box that is `None`."""
    return lambda ctx, text: press(ctx, route, [text if box is None else box for box in boxes])


def _sentence(ctx, text):
    guided.save_fields(ctx, {"name": "A"} | read_sentence(ctx.table, text))


def _setting(name):
    return lambda ctx, text: set_rule(ctx, name, text)


def _file(name, read):
    return lambda ctx, text: read(ctx, Upload(name, text.encode()))


def _roster(name):
    return _file(name, lambda ctx, upload: find_characters(upload, spellings(ctx.table.rules)))


def _import(name, pack=str.encode):
    """The whole import of the file that `pack` makes of the text."""

    def read(ctx, text):
        rules, upload = ctx.table.rules, Upload(name, pack(text))
        found = find_characters(upload, spellings(rules), rules.provided(SheetFormat).values())
        import_roster(ctx, upload, found, {}, force=False)

    return read


def _actor(name):
    return json.dumps(json.loads(_block(f"importing/files/{name}.json")))


def _block(path):
    return (_TESTS / "rules" / path).read_text(encoding="utf-8")


_SHEET = 12_000
_BOX = 4000
_D100 = "STR 12 60% HP 9 Skills: Art (Ink) 40%, SAN +1d4 Bonds: Anna 12 Attacks: Knife 40% 1d4 AP 3"
_MONSTER = (
    "bite +5 (1d6 plus poison and 1d4 Con drain) and 2 claws +5 (grab), regeneration 5 (fire), "
    "poison (Fort DC 14, onset 1 day, 1/round for 4 rounds, 1d2 Str, cure 1 save), vulnerable cold"
)
_ABILITIES = (
    "CR 1 XP 9 Melee touch +1 (stun) or swarm (1d6) Special Attacks breath weapon (9-ft. cone, "
    "2d6 fire, DC 9) Special Abilities Stun (Ex) A DC 9 Will save or be dazed for 1 round."
)
_D20 = "level 3 cleric, AC +1, DR 5/magic, Resist fire 5, HD 2d8, +1 axe +7/+2 (1d8+3/19-20/x3)"
_RULES = 'ruleset = "wod"\n[switches]\ncard-draw = true\n[[rule]]\nname = "A"\ntraits = ["Brawl"]\ndice = 2'
_FORM = (
    "1 LAST NAME FIRST NAME MIDDLE INITIAL=Roe, Jo|STR=9|Art=Ink|Art 0=40|WEAPONa=Axe|DAMAGEa=1D8"
)
_AFFLICTIONS = (
    "CR 1 XP 9 Melee bite +1 (1d4) Special Abilities Venom (Ex) A poison; save Fort DC 9; frequency "
    "1/round for 2 rounds; effect 1 Str. The save DC is high. Cut (Ex) It deals 1 point of bleed "
    "damage. Gaze (Su) Foes are dazed and become shaken unless they make a DC 9 Will save."
)
_CASTER = (
    "human wizard 3, Feats: Toughness, Odd, Spells: Web, Moth, slots 4/2+1/1, 1st level slots 2"
)
_POWER = (
    '```toml\n[[rule]]\nname = "Look"\ncost = "1 Willpower"\nlimit = "once a scene"\nroll = "Wits + Occult"\n'
    'on_success = ["target becomes dazed for (successes) turns", "attack target with knife at -1"]\n```'
)
_EXPORT = 'Name: Al\nStr: 3\nPlayer (note): "a, ""b""; c"\nCroupier: {"version":1,"parts":{"equipment":{"items":["hat"]}}}'
_DECK = "card,type,name,effect\n1,slashing,Cut,Double damage and 1d4 bleed"
_TABLE = '{"format": "croupier-table", "version": 1, "documents": {"clock": {"": {"passed": {}}}}}'

# fmt: off
PARSERS = {
    "names": Parser(lambda _, text: fold(text), "Zoë  O’Neil", limit=SIZE_LIMIT),
    "who": Parser(several, "Mara, thu, everyone"),
    "Markdown": Parser(lambda _, text: line("title", [Span(text)]), "# 1. *a* @everyone <@1>"),
    "dice": Parser(_roll, "(4d6kh3 + 2d10!) * 2 - str # why"),
    "dice modifiers": Parser(_roll, "6d10ro1!>9kh4>=8f1[fire] + 2d6 e6 mi2 + 1d20 adv cold"),
    "dice groups": Parser(_roll, "{2d6!p, max(1d8, 2), 4d6 drop lowest}kh2 + ceil(1d6*1.5) >= 9, 4d6-L"),
    "dice series": Parser(_roll, "2#1d20+5 # axe; (Hit) 1d6; 3 4wod8 ! why; [[1d8]]"),
    "dice on a check": Parser(_roll, "sense_motive+1d4 dis vs 15; 1d20+5 to hit", "d20"),
    "dice as an amount": Parser(lambda ctx, text: roll_amount(ctx, text, 1, 99), "2d6ro1 + 3"),
    "macro": Parser(lambda ctx, text: macros.save(ctx, "hit", text), "str+brawl 9again"),
    "macro in a roll": Parser(_with_macro, "2 * hit - hit [hit] # why"),
    "completing a roll": Parser(suggest_pool, "str + bra"),
    "completing an effect": Parser(suggest_modifiers, "-2 Defense, +1 phy"),
    "wod roll": Parser(_roll, "str + brawl (claws) - 2 9again rote wp"),
    "d100 roll": Parser(_roll, "Search +20%", "d100"),
    "d20 roll": Parser(_roll, "Fort + 2 dc 15", "d20"),
    "wod sheet": Parser(_sheet, _block("characters/book_block.txt"), limit=_SHEET),
    "wod line": Parser(_sheet, "Dex ••○, Clan Daeva, Wits +1d2, Armor 1/2, machete 2L", limit=_SHEET),
    "wod table of bars": Parser(_sheet, '| **Str** | 3 |\n|---|---|\nClan Daeva Skills: Brawl 2, Motto: "a, b"', limit=_SHEET),
    "wod purchase": Parser(lambda ctx, text: buy(ctx, text, False, "Mara", True), "Brawl 3, Occult 1 (Ghosts)"),
    "d100 sheet": Parser(_sheet, _D100, "d100", _SHEET),
    "d20 line": Parser(_sheet, _D20, "d20", _SHEET),
    "d20 monster": Parser(_sheet, _MONSTER, "d20", _SHEET),
    "d20 abilities": Parser(_sheet, _ABILITIES, "d20", _SHEET),
    "d20 afflictions": Parser(_sheet, _AFFLICTIONS, "d20", _SHEET),
    "d20 special": Parser(lambda _, text: read_special("Breath weapon", text), "30-ft. cone, 2d6 fire, Reflex DC 14 half, every 1d4 rounds, secondary 1d2 Str", limit=NOTE_LIMIT),
    "d20 caster": Parser(_sheet, _CASTER, "d20", _SHEET),
    "d20 stat block": Parser(_sheet, _block("d20/pathfinder_block.txt"), "d20", _SHEET),
    "wod gear": Parser(_gear, "machete 2L (edged, 9-again)"),
    "d100 gear": Parser(_gear, "Carbine 50% 1d12+1 AP 3 lethality 10%", "d100"),
    "d20 gear": Parser(_gear, "+1 axe +7/+2 (1d8+3/19-20/x3 plus 1d6 fire)", "d20"),
    "defined gear": Parser(lambda ctx, text: gear.define(ctx, "whip", text), "1L (9-again)"),
    "d20 extra dice": Parser(lambda _, text: read_extras(text), "2d6 fire, 1d6"),
    "wod how": Parser(_how, "all-out, concealment 2"),
    "d100 how": Parser(_how, "aim", "d100"),
    "d20 how": Parser(_how, "charge, +1d6 fire", "d20"),
    "effect": Parser(_effect, "-2 Defense; +1 to physical rolls, stunned"),
    "d20 effect": Parser(_effect, "+2 morale bonus to attack, -1 AC, stunned", "d20"),
    "distances": Parser(lambda ctx, text: explosion(ctx, 2, 5, text, None), "Mara at 3, Thug: 5 yd"),
    "SAN loss": Parser(lambda ctx, text: losses.roll(ctx, text, "Mara", 0, None), "1/1d6+1", "d100"),
    "date": Parser(lambda _, text: read_date(text, date(2026, 1, 10)), "the 31st March, 2026"),
    "setting": Parser(lambda ctx, text: set_rule(ctx, "resonant-nightmare", text), "allies = on"),
    "setting of figures": Parser(_setting("vitae"), "maximum = 1, 2 3 4 5 6 7 8 9 10"),
    "setting of skills": Parser(_setting("d100-traits"), "base-skills = Search 25, Swim 0", "d100"),
    "rule of an event": Parser(_sentence, "When you take 3 or more damage, spend 1 Willpower to gain +2 on Brawl rolls for the scene", limit=1000),
    "rule in labels": Parser(_sentence, "Costs 1 Willpower. Test: Wits + Occult less their Composure. On a success: say “Boo!”; gain 1 Willpower.", limit=1000),
    "rule form": Parser(_form("rules.add", "", None), _POWER, limit=_BOX),
    "guided rolls": Parser(_form("rules.guided:modifier", "A", "+2", None, "", ""), "Stealth or Athletics", limit=_BOX),
    "guided terms": Parser(_form("rules.guided:modifier", "A", "+2", "", "vampires", None), "1 Willpower, for 2 turns, once a scene", limit=_BOX),
    "guided test": Parser(_form("rules.guided:power", "A", "", None, "say Boo", ""), "Wits + Occult less their Composure", limit=_BOX),
    "guided rows": Parser(_form("rules.guided:table", "A", "1d6", None), "1-4: say A scar.\n5+: say A limp.; lose 1 Dexterity", limit=_BOX),
    "rule sentence": Parser(lambda ctx, text: read_sentence(ctx.table, text), "+2 dice to Occult for vampires", limit=1000),
    "formula": Parser(lambda _, text: parse_formula(text, {"a b"}), "if(target is undead, up(HP.max / 2), (min('A (b)', 9))d6) >= 1 and not in combat", limit=500),
    "step": Parser(lambda _, text: parse_step(text, {"a b"}), "if amount > 2: target becomes dazed for (1d4 + Level) turns", limit=500),
    "crit penalty": Parser(lambda _, text: read_effect(text), "-2 penalty to attacks for 1d4 rounds. 1d2 Str damage (Fort half)", limit=300),
    "HTML": Parser(lambda _, text: html_text(text), '<p>a &amp; @UUID[b]</p><section class="secret">c</section>', limit=SIZE_LIMIT),
    "Foundry formula": Parser(lambda _, text: evaluate(text, len), "max(1, floor(@hd / 2))[size] + (@rank >= 10 ? 6 : 3)", limit=SIZE_LIMIT),
    "crit effect": Parser(lambda _, text: read_effect(text), "Double damage and 1d4 bleed; stunned 1 round (Fort negates)", limit=300),
    "JSON": Parser(lambda _, text: read_json(text), '{"a": [1.5, null, "\\u00e9"]}', limit=SIZE_LIMIT),
    "JSON roster": Parser(_roster("a.json"), '[{"name": "Zed", "skills": {"Brawl": {"dots": 2}}}]', limit=SIZE_LIMIT),
    "CSV roster": Parser(_roster("a.csv"), 'name,Str,Clan\nZed,3,"Daeva"', limit=SIZE_LIMIT),
    "text roster": Parser(_roster("a.txt"), "# Zed\nKind: vampire\nStr 3\n\nName: Ivo\nDex 2", limit=SIZE_LIMIT),
    "CSV on its side": Parser(_import("a.csv"), "sep=;\nname;Al\nplayer;<@100000000000000001>\nStr [1-5];3,0\nBrawl;(Claws)\nWits;'+2", limit=SIZE_LIMIT),
    "CSV as on paper": Parser(_roster("a.csv"), "Name:,Al,Clan,Daeva\nWits,2,Strength,•••\nDexterity,3,Brawl,1", limit=SIZE_LIMIT),
    "exported sheet": Parser(_import("a.txt"), _EXPORT, "d20", SIZE_LIMIT),
    "wod block file": Parser(_import("a.txt"), _block("importing/files/vampire.txt"), "wod", _SHEET),
    "d100 block file": Parser(_import("a.txt"), _block("importing/files/creature.txt"), "d100", _SHEET),
    "wod unread lines": Parser(_import("a.txt"), "Name: Al\n?\nStr 3,\nBorn in 1920\nnever seen\nMerits: Herd 1, what?, Luck 2\nMotto: a, 3 b", "wod", _SHEET),
    "d100 unread lines": Parser(_import("a.txt"), "Name: Al\n?\nSTR 9\nAttacks:\nAxe 40%,\n1d8, glare\nGear:\nrope\nBond: Al", "d100", _SHEET),
    "d20 unread lines": Parser(_import("a.txt"), "Name: Al\nDR x\nStr 9\nFeats: Odd\nKnack\nSpells: Web\nSleep, 3 ?\naxe +1 1d6", "d20", _SHEET),
    "wod Foundry": Parser(_import("a.json"), _actor("werewolf"), "wod", SIZE_LIMIT),
    "d100 Foundry": Parser(_import("a.json"), _actor("agent"), "d100", SIZE_LIMIT),
    "d20 Foundry": Parser(_import("a.json"), _actor("halfling"), "d20", SIZE_LIMIT),
    "Hero Lab": Parser(_import("a.por", portfolio), _block("importing/files/hero.txt"), "d20", SIZE_LIMIT),
    "PDF form": Parser(_import("a.pdf", lambda text: filled_pdf(dict(line.partition("=")[::2] for line in text.split("|")))), _FORM, "d100"),
    "rule file": Parser(_file("a.toml", house_rules.import_rules), _RULES, limit=house_rules.SIZE_LIMIT),
    "deck file": Parser(_file("a.csv", import_deck), _DECK, "d20", SIZE_LIMIT),
    "table file": Parser(_file("a.json", replace_table), _TABLE, limit=SIZE_LIMIT),
}
# fmt: on
