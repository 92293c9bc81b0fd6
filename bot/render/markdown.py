"""Spans to Discord's Markdown. Everything is escaped here, so nothing elsewhere has to be."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from bot.render.emoji import Emoji
from rules.engine.messages import LineStyle
from rules.engine.text import FaceStyle, Span, written

_MARKUP = re.compile(r"[\\*_~|`\[<]")
_MENTION = re.compile(r"@(?=everyone|here|[!&]?\d{15})")
_BLOCK = re.compile(r"^( *)(?:(#+ |>|-#? |\+ )|(\d+)\.(?= ))")
_WRAPPERS = {"plain": "", "bold": "**", "italic": "*", "strike": "~~"}
_LONGEST_CACHED = 500


def escape(text: str) -> str:
    one_line = " ".join(text.splitlines())
    return _MENTION.sub("@\u200b", _MARKUP.sub(r"\\\g<0>", one_line))


def line(style: LineStyle, spans: list[Span]) -> str:
    is_short = sum(len(span.text) for span in spans) <= _LONGEST_CACHED
    return (_cached_line if is_short else _line)(style, tuple(spans))


def with_emoji(line_style: LineStyle, spans: list[Span], emoji: Emoji) -> str:
    """A line below the title, each of whose faces has an emoji."""
    text = ""
    for style, run in groupby(spans, lambda span: span.style):
        if isinstance(style, FaceStyle):
            text += "".join(emoji[style] for _ in run)
        else:
            text += _run(written(style), list(run))
    text = _BLOCK.sub(_escape_line_start, text)
    return f"-# {text}" if line_style == "note" else text


def _line(style: LineStyle, spans: Sequence[Span]) -> str:
    spans = [Span(span.text, written(span.style)) for span in spans]
    if style == "title":
        spans = [Span(span.text, "bold") if span.style == "plain" else span for span in spans]
    runs = groupby(spans, lambda span: written(span.style))
    text = "".join(_run(kind, list(run)) for kind, run in runs)
    text = _BLOCK.sub(_escape_line_start, text)
    return f"-# {text}" if style == "note" else text


# Most of a tracker's lines are as they were in its last edit.
_cached_line = lru_cache(maxsize=1024)(_line)


def _escape_line_start(block: re.Match[str]) -> str:
    """Escape the start of a line that would become a heading, a quote or a list."""
    return f"{block[1]}{block[3]}\\." if block[3] else f"{block[1]}\\{block[2]}"


def _run(style: str, spans: list[Span]) -> str:
    if style in ("user", "channel"):
        return "".join(f"<{'@' if style == 'user' else '#'}{span.text}>" for span in spans)
    text = "".join(span.text for span in spans)
    if style == "code":
        return "`" + " ".join(text.replace("`", "ˋ").split()) + "`"
    wrapper, core = _WRAPPERS[style], text.strip()
    if not wrapper or not core:
        return escape(text)
    # Markdown does not style a run that starts or ends with a space.
    before, _, after = text.partition(core)
    return f"{before}{wrapper}{escape(core)}{wrapper}{after}"
