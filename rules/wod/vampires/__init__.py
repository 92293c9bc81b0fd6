"""Vampires: their blood, their dead bodies, feeding, frenzy, powers and havens."""
