"""Attacks and damage in any game: who may, what waits for Apply, and corrections."""
