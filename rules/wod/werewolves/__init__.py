"""Werewolves: their forms, Essence and rage, and the moon that rules them."""
