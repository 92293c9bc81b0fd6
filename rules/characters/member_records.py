"""What rules keep about a player besides their sheets, for the export of `/privacy`."""

from dataclasses import dataclass

from rules.engine.character import Character
from rules.engine.hooks import Question
from rules.engine.table import Table


@dataclass
class MemberRecords(Question[dict[str, object]]):
    """A row of what is kept about a player that no sheet shows, as they may read it."""

    table: Table
    member: int
    characters: list[Character]
