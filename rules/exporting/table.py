"""`/table export`: every document that any rule keeps, in one file."""

from msgspec import Raw

from rules.engine.context import Context
from rules.engine.table import Seating
from rules.engine.text import code
from rules.formats.json_files import file_name, write_json
from rules.importing.table import describe_contents, exported_kinds
from rules.importing.table_file import FORMAT, SIZE_LIMIT


def export(ctx: Context) -> None:
    ctx.require_st("export the whole table")
    table = ctx.table
    documents: dict[str, dict[str, Raw]] = {}
    for name, kind in exported_kinds().items():
        for key in table.keys(kind):
            if body := table.encoded(name, key):
                documents.setdefault(name, {})[key] = Raw(body)
    content = {"place": str(ctx.place), "documents": documents}
    file = write_json(file_name(table.one(Seating).name, "json"), FORMAT, content, SIZE_LIMIT)
    ctx.reply.title("This table, exported").say(describe_contents(table)).files.append(file)
    ctx.reply.note(
        "It holds the Storytellers' secrets, and no history. Load it with ",
        [code("/table import"), "."],
    )
