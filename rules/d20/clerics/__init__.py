"""Clerics and the undead."""
