"""Rolling in any game: the `/roll` entry point, general dice, macros and called rolls."""
