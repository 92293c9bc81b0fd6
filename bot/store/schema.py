"""The SQL schema. A change here needs a migration."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, String, Table, Text

FORMAT = "0004"
"""The newest migration."""

metadata = MetaData()

documents = Table(
    "documents",
    metadata,
    Column("table_id", BigInteger, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("body", Text, nullable=False),
)

# The primary key is the version check: of two writers who saw the same state, only one can add
# the next entry. A table's last entry must therefore never be deleted.
journal = Table(
    "journal",
    metadata,
    Column("table_id", BigInteger, primary_key=True),
    Column("sequence", Integer, primary_key=True, autoincrement=False),
    Column("interaction_id", BigInteger, nullable=False),
    Column("number", Integer),
    Column("last_number", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("place_id", BigInteger, nullable=False),
    Column("room_id", BigInteger, nullable=False),
    Column("audience", String, nullable=False),
    Column("has_result", Boolean, nullable=False),
    Column("undo", String, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("revealed", Boolean, nullable=False),
    Column("body", Text, nullable=False),
    Index("journal_by_interaction", "interaction_id", unique=True),
    Index("journal_by_number", "table_id", "number", "sequence"),
    Index("journal_by_age", "at"),
    Index("journal_by_user", "user_id", "table_id"),
)

# What an entry changed, when that is too much for its body: SQLite copies a row whole, twice.
changes = Table(
    "changes",
    metadata,
    Column("table_id", BigInteger, primary_key=True),
    Column("sequence", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("kind", String, nullable=False),
    Column("key", String, nullable=False),
    Column("before", Text),
    Column("after", Text),
)

# The server that each table is in, written with its first entry.
servers = Table(
    "servers",
    metadata,
    Column("table_id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Index("servers_by_guild", "guild_id"),
)

# When Discord said that a server had removed the bot, in seconds since 1970.
removals = Table(
    "removals",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
)

# `places` and `storytellers` index each table's seating document, and are written with it.
places = Table(
    "places",
    metadata,
    Column("place_id", BigInteger, primary_key=True, autoincrement=False),
    Column("table_id", BigInteger, nullable=False),
    Index("places_by_table", "table_id"),
)

storytellers = Table(
    "storytellers",
    metadata,
    Column("table_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Index("storytellers_by_user", "user_id"),
)

# Where each Storyteller's commands by DM go.
picks = Table(
    "picks",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("table_id", BigInteger, nullable=False),
    Column("place_id", BigInteger, nullable=False),
)

# Direct messages, each deleted once it is sent or read. One is `in_inbox` if resending cannot help.
letters = Table(
    "letters",
    metadata,
    Column("id", String, primary_key=True),
    Column("table_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("as_st", Boolean, nullable=False),
    Column("in_inbox", Boolean, nullable=False),
    Column("view", Text, nullable=False),
    Index("letters_by_user", "table_id", "user_id"),
)

trackers = Table(
    "trackers",
    metadata,
    Column("table_id", BigInteger, primary_key=True),
    Column("scene", String, primary_key=True),
    Column("place_id", BigInteger, primary_key=True),
    Column("message_id", BigInteger),
    Column("revision", Integer, nullable=False),
    Column("shown", Integer, nullable=False),
    Column("closed", Boolean, nullable=False),
    Column("view", Text, nullable=False),
)

# What each table's STs have been told that the bot may not do, in a channel or (0) anywhere.
notices = Table(
    "notices",
    metadata,
    Column("table_id", BigInteger, primary_key=True),
    Column("place_id", BigInteger, primary_key=True),
    Column("obstacle", String, primary_key=True),
)

# The commands last sent to Discord for each bot, as a digest.
synced = Table(
    "synced",
    metadata,
    Column("application_id", BigInteger, primary_key=True, autoincrement=False),
    Column("digest", String, nullable=False),
)

# The games' commands last sent to each server, and how many of Discord's daily creates they took.
server_commands = Table(
    "server_commands",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("names", Text, nullable=False),
    Column("digest", String, nullable=False),
    Column("sent_at", BigInteger, nullable=False),
    Column("created", Integer, nullable=False),
)
