"""Exact chances of a roll, and how the rolls already made compare with them."""
