"""Setting a table up: its ruleset, switches, Storytellers and channels."""
