"""Willpower Points: buying rolls, running low, and sleep."""
