"""Asks which disorder a character has gained, and writes it on the sheet."""

from rules.characters.edit_sheet import NOTE_LIMIT
from rules.characters.lookup import by_id, whose_button
from rules.characters.privacy import is_private, say_about
from rules.d100.sanity.losses import SANITY, SanityLost, SanityRolled
from rules.engine.choices import Option, decision, withdraw
from rules.engine.context import Context
from rules.engine.data_files import read_data
from rules.engine.text import capitalized, code, fold, shorten

_NOTE = "Disorders"
CHOICES = read_data(__file__, "choices.toml", dict[str, list[str]])


def _key(loss_id: str) -> str:
    return f"d{loss_id}"


@SANITY.on(SanityRolled, order=10)
def _ask(rolled: SanityRolled) -> None:
    ctx, character, san_loss = rolled.ctx, rolled.character, rolled.san_loss
    # Everyone sees a button, so a secret disorder is named by typing.
    if san_loss.is_disorder and not (san_loss.unseen or is_private(ctx.table, character)):
        whose = whose_button(ctx, character)
        payload, options = (character.id, san_loss.id), [Option(f"Name the disorder{whose}")]
        key = _key(san_loss.id)
        ctx.result.offer(_name.offer(ctx, payload, options, by=[character.owner], key=key))


@SANITY.on(SanityLost)
def _withdraw_question(event: SanityLost) -> None:
    if not event.san_loss.is_disorder:
        withdraw(event.ctx.table, _key(event.san_loss.id))


@decision("d100.disorder", tuple[str, str])
def _name(ctx: Context, gained: tuple[str, str], disorder: str) -> None:
    character = by_id(ctx, gained[0])
    had = character.notes.get(_NOTE, "")
    if disorder:
        character.notes[_NOTE] = shorten(f"{had}, {disorder}" if had else disorder, NOTE_LIMIT)
        ctx.result.title(f"{character.name}'s disorder is on the sheet")
        say_about(ctx, character, f"{_NOTE}: {character.notes[_NOTE]}")
        return
    own = {fold(name) for name in had.split(",")}
    usual = (name for name in CHOICES["disorders"] if fold(name) not in own)
    options = [Option(capitalized(name), name) for name in usual]
    other = code(f"/character set traits:{_NOTE}: {had}{', ' * bool(had)}…")
    ctx.reply.say("Pick one that fits what happened, or write your own with ", other)
    if options:
        ctx.reply.offer(
            _name.offer(ctx, gained, options, by=[character.owner], key=_key(gained[1]))
        )
