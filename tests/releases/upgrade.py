"""Tables that a release leaves in mid-play, for a later one to carry on.

In a release's transcript `## name` starts a table, in the channel of that name. The release plays
as far as `-- upgrade`, and every later one plays the rest. A line that starts with `|` is part of
the answer above it.
"""

import re

from bot.practice.controls import controls_on


def halves(release):
    """Each table's name, and its lines before and after the upgrade."""
    text = release.with_suffix(".txt").read_text("utf-8")
    for name, lines in re.findall(r"^## (\S+)\n(.*?)(?=^## |\Z)", text, re.M | re.S):
        lines = re.sub(r"^(\w+)>", rf"\1@{name}>", lines, flags=re.M)
        yield name, *lines.split("-- upgrade\n")


def play_before(play, before, after):
    """Returns what is left on screen: the time, the controls that will be used, and any form."""
    practice, backend = play.practice, play.practice.env.backend
    start = backend.snowflake()
    play(f"! date 2026-01-10 21:00\n{before}")
    wanted, posted = tuple(re.findall(r"> [\[<](.*)[\]>]$", after, re.M)), []
    for channel, messages in backend.messages.items():
        for message in (message for message in messages.values() if message.id > start):
            if controls := [c for c in controls_on(message) if _offers(c, wanted)]:
                reader = message.is_ephemeral and message.interaction_metadata["user"]["id"]
                posted.append([practice.server.where(channel), reader, controls])
    forms = {seat: practice.forms.pop(seat).modal for seat in list(practice.forms)}
    return {"date": f"{practice.now():%F %T}", "posted": posted, "forms": forms}


def _offers(control, labels):
    return any(each["label"].startswith(labels) for each in control.get("options", [control]))


def play_after(play, name, after, left):
    """Returns each line, with the kinds of document that it changed."""
    _put_on_screen(play, name, left)
    changed = []
    for line in after.strip().splitlines():
        if line.startswith("  | "):
            assert line[4:] in play.log[-1].text, name
        elif line.startswith(("!", "#")):
            play(line)
        else:
            old = play.snapshot(name).documents
            play(line)
            new = play.snapshot(name).documents
            kinds = [
                kind for kind in sorted({*old, *new}) if old.get(kind, {}) != new.get(kind, {})
            ]
            changed.append((line, kinds))
    play.practice.chance.queue.clear()
    return changed


def _put_on_screen(play, name, left):
    """The simulated Discord forgets what the real one would still be showing."""
    play(f"! date {left['date']}")
    server, backend = play.practice.server, play.practice.env.backend
    for where, reader, controls in left["posted"]:
        channel = server.member(where[1:]).user.dm_channel if "@" in where else server.channel(name)
        rows = [[menu] for menu in controls if "options" in menu]
        buttons = [control for control in controls if "options" not in control]
        rows += [buttons[at : at + 5] for at in range(0, len(buttons), 5)]
        backend.create_message(
            channel.id,
            backend.bot_user.id,
            components=[{"type": 1, "components": row} for row in rows],
            flags=64 if reader else 0,
            interaction_metadata={"id": "1", "type": 2, "user": {"id": reader}} if reader else None,
            broadcast=False,
        )
    for seat, form in left["forms"].items():
        shown = play.wait(server.member(seat).slash(server.channel(name), "help"))
        shown._interaction.modal, play.practice.forms[seat] = form, shown
