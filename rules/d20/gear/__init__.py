"""Weapons: reading them as people write them, and who carries which."""
