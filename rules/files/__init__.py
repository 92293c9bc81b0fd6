"""The files that people bring to a table and take from it."""
