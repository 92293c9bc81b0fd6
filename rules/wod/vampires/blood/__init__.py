"""Vitae: how much a vampire holds, and what spending it buys."""
