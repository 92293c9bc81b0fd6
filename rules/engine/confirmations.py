"""Confirmations: previews an action, then waits for the caller's or an ST's yes."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from rules.engine.chance import NoChance, Unrolled
from rules.engine.choices import PREVIEW_LIMIT, Option, decision
from rules.engine.context import Context
from rules.engine.messages import Message
from rules.engine.text import Text, user

T = TypeVar("T")


class Confirmation(Generic[T]):
    """An action that can be previewed on a copy of the table before it runs."""

    def __init__(self, name: str, payload: type[T], action: Callable[[Context, T], None]) -> None:
        self.run = action
        self._decision = decision(name, payload)(self._decide)

    def confirm(
        self, ctx: Context, payload: T, question: Text, label: str, provisos: Iterable[Option] = ()
    ) -> None:
        """Ask the caller first, in private. Each proviso is another button that says yes.

        The action finds the value of the one that was pressed in `ctx.proviso`.
        """
        self.ask(ctx, payload, question, label, self.preview(ctx, payload), provisos)

    def ask(
        self,
        ctx: Context,
        payload: T,
        question: Text,
        label: str,
        preview: Message,
        provisos: Iterable[Option] = (),
    ) -> None:
        """The same, with a preview that has been made already."""
        others = (Option(one.label, f"yes {one.value}", "primary") for one in provisos)
        options = [Option(label, "yes", "danger"), *others, Option("Cancel", "cancel")]
        ctx.reply.title(question).absorb(preview)
        ctx.reply.note("Nothing has changed yet.")
        ctx.reply.offer(
            self._decision.offer(
                ctx, payload, options, by=[ctx.caller.user], reopens=False, limit=PREVIEW_LIMIT
            )
        )

    def request(self, ctx: Context, payload: T, gist: Text = "") -> None:
        """Go ahead, unless the table is locked and a player asks: then an ST approves first.

        `gist` tells them what is asked for, should dice cut the preview short.
        """
        if ctx.caller.is_st or not ctx.table.config.locked:
            self.run(ctx, payload)
            return
        options = [Option("Approve", "yes", "primary"), Option("Refuse", "refuse")]
        ctx.result.title("Waiting for a Storyteller to approve")
        ctx.result.absorb(self.preview(ctx, payload, gist))
        # An ST is asked in the channel, where a private sheet does not show.
        if any(line.full is not None for line in ctx.result.lines):
            ctx.tell_sts(Message(list(ctx.result.lines)))
        ctx.result.offer(self._decision.offer(ctx, payload, options, reopens=False))

    def preview(self, ctx: Context, payload: T, gist: Text = "") -> Message:
        rehearsal = ctx.rehearsal()
        rehearsal.chance.source = dice = NoChance()
        try:
            self.run(rehearsal, payload)
        except Unrolled:
            rehearsal.result.say(gist)
        if dice.was_asked:
            rehearsal.result.note("This leaves out all that the dice will decide.")
        ctx.hide(rehearsal.audience)
        return Message(rehearsal.result.lines)

    def _decide(self, ctx: Context, payload: T, answer: str) -> None:
        answer, _, ctx.proviso = answer.partition(" ")
        if answer == "yes":
            self.run(ctx, payload)
            if ctx.caller.on_private_message:
                ctx.update = ctx.update or Message(tone="good").say("Confirmed, and done.")
            else:
                ctx.stamp = ["Approved by ", user(ctx.caller.user)]
        elif answer == "refuse":
            ctx.stamp = ["Refused by ", user(ctx.caller.user)]
            ctx.result.say("Refused by ", user(ctx.caller.user), ". Nothing changed.")
        else:
            ctx.show_page(Message().say("Canceled. Nothing changed."))


def confirmation(
    name: str, payload: type[T]
) -> Callable[[Callable[[Context, T], None]], Confirmation[T]]:
    """The action runs on the table as it is at the yes, so its payload holds ids, not objects."""
    return lambda action: Confirmation(name, payload, action)
