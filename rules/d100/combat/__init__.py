"""Weapons, attacks, defenses and hit points."""
