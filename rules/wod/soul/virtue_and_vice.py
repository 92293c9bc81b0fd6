"""`/willpower regain reason:Virtue`, which is that rule's use under another name."""

from rules.characters import pool_commands
from rules.characters.lookup import acting, is_several
from rules.engine.context import Context
from rules.engine.text import fold
from rules.language.data_rule import data_rule
from rules.language.usables import PowerRequest
from rules.language.use import use_rule


def regain(ctx: Context, amount: int | None, reason: str, who: str | None) -> None:
    """With an amount, or for any other reason, the points are simply regained."""
    data = data_rule(ctx.table, fold(reason)) if fold(reason) in ("virtue", "vice") else None
    if data and data.rule.book and amount is None and not (who and is_several(ctx, who)):
        character = acting(ctx, who)
        if data.is_owned_by(ctx.table, character) and not ctx.table.config.locked:
            use_rule(ctx, data.rule.id, character, [], PowerRequest())
            return
    pool_commands.willpower(ctx, 1 if amount is None else amount, reason, who, regain=True)
