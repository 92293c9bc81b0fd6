"""Attacks, Defense, armor, holds and area damage."""
