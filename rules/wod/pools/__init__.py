"""Dice pools: reading, building, throwing and reporting them."""
