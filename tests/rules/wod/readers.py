"""World of Darkness figures and states, read from data. The rest are in `tests/readers.py`.

Each takes the line that was played last. Those that read the table also take `play` itself.
"""

from msgspec import convert

from rules.engine.character import Character
from rules.engine.choices import Choice
from rules.model.effects import effects_on, find_effect
from rules.wod.combat import ammunition, armor_damage, holds
from rules.wod.combat.swarms import Swarm
from rules.wod.gear.items import carried
from rules.wod.health import track
from rules.wod.health.bleeding import BLEEDING_OUT
from rules.wod.health.healing import HEALING, HealingTime, Rested
from rules.wod.pools.actions import Progress
from rules.wod.vampires import frenzy
from rules.wod.vampires.blood.bonds import VINCULUM
from rules.wod.vampires.dementation.praecox import Contest
from rules.wod.werewolves import forms, gauru
from rules.wod.werewolves.moon import phase
from rules.wod.werewolves.rahu import RAHU


def _sheet(played, who):
    return played.table(), played.character(who)


def faces(played):
    return [[face.rank for face in chain] for chain in played.outcome.chains]


def xp_gained(played):
    """What the line added to each ledger that it changed: `{"Ash": 2}`."""
    names = [character.name for character in played.table().all(Character)]
    changes = {name: played.change(name, "XP") for name in names}
    return {name: after - before for name, (before, after) in changes.items() if after != before}


def effect(played, who, name):
    found = [one for one in effects_on(*_sheet(played, who)) if one.name == name]
    assert len(found) == 1, f"{who} is under {name} {len(found)} times."
    return found[0]


def bonuses(played, who, name):
    """What an effect adds: `{"Strength": 4}`, or for dice `{"rolls": 2}`."""
    return {modifier.stat: modifier.amount for modifier in effect(played, who, name).modifiers}


def bleeds(played, who):
    """How many wounds are bleeding."""
    return sum(one.rule == BLEEDING_OUT.id for one in effects_on(*_sheet(played, who)))


def minutes_to_heal(played, who):
    """The rest that the next box still needs."""
    table, character = _sheet(played, who)
    boxes = track.wounds(table, character)
    assert HEALING.holds_at(table)
    assert boxes, f"{who} is unhurt."
    needed = table.rules.ask(HealingTime(table, character, boxes[-1].type))[-1]
    return needed - table.one(Rested, character.id).minutes


def held_by(played, who):
    """The name of whoever has a hold on this character, if anyone."""
    holder = holds.holder_of(*_sheet(played, who))
    return holder and holder.name


def rounds_left(played, who):
    """Of each gun that is not full, its rounds and its clip: `{"small SMG": (11, 31)}`."""
    table, character = _sheet(played, who)
    return {
        name: (gun.clip - ammunition._fired(table, character, gun), gun.clip)
        for name, gun in ammunition.partly_empty(table, character).items()
    }


def armor(played, who):
    """What a character wears: `("Kevlar vest", 1, 2)`."""
    worn = carried(*_sheet(played, who)).armor
    return worn and (worn.name, worn.general, worn.ballistic)


def structure(played, who):
    """What is left of the armor that a character wears."""
    table, character = _sheet(played, who)
    return armor_damage.structure(table, character, carried(table, character).armor)


def swarms(played):
    """Each swarm's radius and damage: `{"Rats": (4, 2)}`."""
    return {one.name: (one.radius, one.bite) for one in played.table().all(Swarm)}


def extended_action(played):
    """The successes and the target of the one that is open, if any."""
    for choice in played.table().all(Choice):
        if choice.decision == "action.extended":
            progress = convert(choice.payload, Progress)
            return progress.successes, progress.target
    return None


def frenzy_check(played, who):
    """The successes and the target of the open check, if any. The table's comes before a secret."""
    checks = frenzy.checks(*_sheet(played, who))
    return (checks[0].data["successes"], checks[0].data["needed"]) if checks else None


def frenzy_cause(played, who):
    """`anger`, `fear` or `hunger`, while a check is open."""
    checks = frenzy.checks(*_sheet(played, who))
    causes = ("anger", "fear", "hunger")
    return next((cause for check in checks for cause in causes if check.data.get(cause)), None)


def is_calm(played, who):
    """Neither in frenzy nor fighting it."""
    return not frenzy_check(played, who) and not frenzy.in_frenzy(*_sheet(played, who))


def blood_bonds(played, who):
    """The stage of each blood bond, by regnant: `{"Mara": 1}`."""
    table, character = _sheet(played, who)
    held = (one for one in effects_on(table, character) if one.rule == VINCULUM.id)
    return {table.get(Character, bond.source).name: bond.data["stage"] for bond in held}


def praecox(played, who):
    """The user's successes and target, and then the subject's: `((3, 5), (0, 8))`."""
    contest = played.stored(Contest, who)
    return (contest.won, contest.to_win), (contest.resisted, contest.to_resist)


def moon(played):
    return phase(played.table())


def advantage(played, who):
    """A Rahu's points, by foe: `{"Thug": 4}`."""
    table, wolf = _sheet(played, who)
    eye = find_effect(table, wolf, RAHU.id)
    return {table.get(Character, eye.source).name: eye.data["points"]} if eye else {}


def current_form(played, who):
    return forms.form_of(*_sheet(played, who)).name


def gauru_turns(played, who):
    """The turns that are left in Gauru, counting the present one."""
    assert current_form(played, who) == "Gauru"
    table, wolf = _sheet(played, who)
    return gauru.turns_allowed(table, wolf).total - table.one(forms.CurrentForm, wolf.id).turns
