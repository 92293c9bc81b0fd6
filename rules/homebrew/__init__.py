"""House rules written as data, by a table or in a TOML file here. None is ever run as code."""
