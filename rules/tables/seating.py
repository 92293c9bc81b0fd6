"""`/table` and `/st`: a table's ruleset, Storytellers, channels and lock."""

from typing import NamedTuple

from rules.engine.buttons import handler
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.game import RULESETS
from rules.engine.refusal import Refusal
from rules.engine.rulebook import preset
from rules.engine.table import Seating, Storyteller
from rules.engine.text import Text, bold, channel, code, count, joined, user


class Place(NamedTuple):
    """A channel, category or server to seat at a table."""

    id: int
    name: Text
    in_reach: bool
    """Whether the caller has Manage Channels over it, or the ST role."""


def setup(ctx: Context, ruleset: str, scope: Place | None = None) -> None:
    caller, seating = ctx.caller, ctx.table.one(Seating)
    if not (caller.is_st or caller.is_manager or caller.has_st_role):
        if seating.storytellers:
            raise Refusal("Only this table's Storytellers or a server manager can set it up.")
        ctx.result.title("A claim to run this table")
        ctx.result.say(
            user(caller.user), " asks to be its Storyteller, playing ", bold(ruleset), "."
        )
        ctx.result.note("Someone with Manage Channels can approve.")
        ctx.result.offer(_approve.button("Approve", caller.user, ruleset, style="primary"))
        return
    if not caller.is_st:
        if seating.storytellers and not caller.is_manager:
            raise Refusal("This table already has a Storyteller, who can add you with /st add.")
        seating.storytellers.append(Storyteller(caller.user, by_role=not caller.is_manager))
    _choose_ruleset(ctx, ruleset)
    if scope is not None:
        _link_place(ctx, scope)
    ctx.announce_if_by_dm()


@handler("claim")
def _approve(ctx: Context, claimant: str, ruleset: str) -> None:
    if not ctx.caller.is_manager:
        raise Refusal("Only someone with Manage Channels can approve a claim.")
    seating = ctx.table.one(Seating)
    if seating.storytellers:
        raise Refusal("This table has found a Storyteller since. Nothing changed.")
    seating.storytellers.append(Storyteller(int(claimant)))
    ctx.spent_route = _approve.name
    _choose_ruleset(ctx, ruleset)


def _choose_ruleset(ctx: Context, ruleset: str) -> None:
    config = ctx.table.config
    is_another_game = RULESETS[ruleset].game != ctx.table.game
    if ruleset != config.ruleset:
        if config.switches:
            ctx.result.note(f"{count(len(config.switches), 'rule switch', 'rule switches')} reset.")
        config.switches = {}
        config.take_up(ruleset)
        ctx.table.recompile()
    ctx.result.title(f"This table plays {ruleset}", tone="good").say(RULESETS[ruleset].summary, ".")
    ctx.result.say(_storytellers(ctx))
    if is_another_game and ctx.table.keys(Character):
        ctx.result.say(
            [bold("The sheets here were written for another game"), ", so figures such as health "],
            ["may now be wrong. Check each with ", code("/character show"), "."],
        )
    ctx.result.note(
        "Next: ",
        code("/play"),
        ", ",
        code("/character create"),
        ", ",
        code("/roll"),
        " or ",
        code("/help"),
    )


def link(ctx: Context, place: Place, *, remove: bool) -> None:
    require_st_or_manager(ctx, "link channels")
    places = ctx.table.one(Seating).places
    if not remove:
        _link_place(ctx, place)
        ctx.result.title("Linked")
    elif place.id in places[1:]:
        places.remove(place.id)
        ctx.result.title("Unlinked").say(place.name, " no longer plays at this table.")
    else:
        raise Refusal(place.name, " is not a linked channel of this table.")


def _link_place(ctx: Context, place: Place) -> None:
    if not place.in_reach:
        raise Refusal("That takes Manage Channels over ", place.name, " too, or the ST role.")
    places = ctx.table.one(Seating).places
    if place.id not in places:
        places.append(place.id)
    ctx.result.say(place.name, " now plays at this table.")


def add_storyteller(ctx: Context, member: int) -> None:
    require_st_or_manager(ctx, "add a Storyteller")
    if member in ctx.table.storytellers:
        raise Refusal(user(member), " is a Storyteller here already.")
    ctx.table.one(Seating).storytellers.append(Storyteller(member))
    _announce(ctx, [" made ", user(member), " a Storyteller."])


def remove_storyteller(ctx: Context, member: int) -> None:
    require_st_or_manager(ctx, "remove a Storyteller")
    if member not in ctx.table.storytellers:
        raise Refusal(user(member), " is not a Storyteller here.")
    seating = ctx.table.one(Seating)
    seating.storytellers = [seat for seat in seating.storytellers if seat.user != member]
    _announce(ctx, [" removed ", user(member), " as a Storyteller."])


def _announce(ctx: Context, deed: Text) -> None:
    """Players always learn who can read their secrets, even when it is changed by DM."""
    ctx.result.title("The Storytellers change").say(user(ctx.caller.user), deed)
    ctx.result.say(_storytellers(ctx))
    ctx.announce_if_by_dm()


def require_st_or_manager(ctx: Context, doing: str) -> None:
    if not ctx.caller.is_manager:
        ctx.require_st(doing)


def _storytellers(ctx: Context) -> Text:
    seated = ctx.table.storytellers
    label = "Storyteller" if len(seated) == 1 else "Storytellers"
    return [f"{label}: ", joined(map(user, seated), ", ") or "none yet"]


def lock(ctx: Context, locked: bool | None) -> None:
    ctx.require_st("lock the table")
    config = ctx.table.config
    config.locked = not config.locked if locked is None else locked
    if config.locked:
        ctx.result.title("Sheets are locked").say("A player's edits now wait for an ST's approval.")
    else:
        ctx.result.title("Sheets are unlocked").say("Players edit their own sheets, in the open.")
    ctx.announce_if_by_dm()


def show(ctx: Context) -> None:
    table, seating = ctx.table, ctx.table.one(Seating)
    config = table.config
    ctx.reply.title(f"This table plays {config.ruleset}").say(RULESETS[config.ruleset].summary, ".")
    ctx.reply.say(_storytellers(ctx))
    places = ("the whole server" if at == seating.guild else channel(at) for at in seating.places)
    ctx.reply.say("Played in: ", joined(places, ", "))
    players = sum(not character.is_npc for character in table.all(Character))
    ctx.reply.say(count(players, "player character"), ", sheets locked" if config.locked else "")
    switched = [
        f"{rule.id} {'on' if rule.holds_at(table) else 'off'}"
        for rule in table.rules.known.values()
        if not rule.book and (rule.holds_at(table)) != preset(rule, config.ruleset)
    ]
    if switched:
        ctx.reply.say("Switched: ", ", ".join(switched))
