"""Losing Sanity, and leaning on Bonds."""
