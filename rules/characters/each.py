"""Runs a command that is about one character for `everyone`, or for names between commas."""

from collections.abc import Callable

from rules.characters.lookup import acting, is_several, known_characters, several
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.messages import Message
from rules.engine.refusal import Refusal
from rules.engine.text import count, listing

_MOST_NAMED = 6


def each(ctx: Context, who: str | None, act: Callable[[Context, str | None], None]) -> None:
    """`act` takes the `who` option. Whoever it refuses is passed over, unless that is everyone."""
    if not (who and is_several(ctx, who)):
        act(ctx, who)
        return
    ctx.require_st("do that for several characters")
    names = {entry.id: name for name, entry in known_characters(ctx).items()}
    refusals: dict[str, Refusal] = {}
    results: dict[str, Message] = {}
    replies, already_named = Message(), len(ctx.named)
    chosen = {names[character.id]: character for character in several(ctx, who)}
    # Someone who is passed over is not in the result, and so must not be disclosed by it.
    del ctx.named[already_named:]
    for name, character in chosen.items():
        try:
            # A refusal may come after some changes, so it is found on a copy of the table.
            act(ctx.rehearsal(), name)
        except Refusal as refusal:
            refusals[name] = refusal
            ctx.passed_over.append(character)
            continue
        with ctx.aside() as results[name]:
            act(ctx, name)
        replies.absorb(ctx.reply.emphasized())
        ctx.reply = Message()
    if not results:
        raise next(iter(refusals.values()))
    ctx.result = _together(results)
    for name, reason in refusals.items():
        replies.note(f"{name} is passed over. ", reason.text)
    ctx.reply = replies


def for_each(ctx: Context, who: str | None, title: str, act: Callable[[Character], None]) -> None:
    """Like `each`, under a `title` of its own. A refusal for one refuses them all."""
    if not (who and is_several(ctx, who)):
        act(acting(ctx, who))
        return
    ctx.require_st("do that for several characters")
    for character in several(ctx, who):
        with ctx.aside() as one:
            act(character)
        ctx.result.absorb(one.emphasized())
    ctx.result.title(title)


def _together(results: dict[str, Message]) -> Message:
    """One character's result stands as it is. Those of several go under their names."""
    if len(results) == 1:
        return next(iter(results.values()))
    whole = Message()
    for result in results.values():
        whole.absorb(result.emphasized())
    names = listing(results) if len(results) <= _MOST_NAMED else count(len(results), "character")
    return whole.title(names) if whole else whole
