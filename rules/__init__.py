"""The games: pure and synchronous, with no Discord and no database. Internal."""
