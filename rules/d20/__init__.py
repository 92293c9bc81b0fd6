"""Pathfinder and 3.5, and the house rules played on them."""
