"""Downloads the file attached to a command."""

from functools import partial

import discord
from msgspec import Struct

from bot.pipeline.sending import SEND_ERRORS
from bot.pipeline.session import Session
from bot.pipeline.unlocked import unlocked
from rules.engine.refusal import Refusal
from rules.engine.text import quoted
from rules.formats.upload import SIZE_LIMIT, Upload, check_size


class Link(Struct, frozen=True):
    """Where Discord keeps an attached file, for about a day."""

    name: str
    url: str

    @classmethod
    def to(cls, attachment: discord.Attachment) -> "Link":
        return cls(attachment.filename, attachment.url)


def fetch(session: Session, attachment: discord.Attachment, limit: int = SIZE_LIMIT) -> Upload:
    """Call it inside an action, once the caller is known to be allowed to send a file."""
    check_size(attachment.filename, attachment.size, limit)
    return download(session, Link.to(attachment))


def download(session: Session, link: Link) -> Upload:
    return unlocked(session, link, partial(_download, session.origin.interaction.client, link))


async def _download(client: discord.Client, link: Link) -> Upload:
    try:
        return Upload(link.name, await client.http.get_from_cdn(link.url))
    except SEND_ERRORS:
        raise Refusal(f"Discord did not hand over {quoted(link.name)}. Attach it again.") from None
