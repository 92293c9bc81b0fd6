"""Exact odds of a pool, in dice or in cards."""
