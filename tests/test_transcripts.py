"""Each `transcripts/NAME.txt` must play exactly as `NAME.out` has it.

After a change of wording, `UPDATE_TRANSCRIPTS=1 pytest tests/test_transcripts.py` writes the
output again. Read the diff before you commit it.
"""

import os
from pathlib import Path

import pytest

FOLDER = Path(__file__).with_name("transcripts")


@pytest.mark.parametrize("transcript", sorted(FOLDER.glob("*.txt")), ids=lambda path: path.stem)
def test_transcript(play, transcript):
    play.practice.folder = FOLDER
    play(transcript.read_text("utf-8"))
    output = "".join(map(repr, play.log)).lstrip()
    expected = transcript.with_suffix(".out")
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        expected.write_text(output, "utf-8")
    assert output == expected.read_text("utf-8")
    assert not play.practice.chance.queue, "some loaded dice were never rolled"
