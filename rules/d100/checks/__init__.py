"""Percentile tests, alone and opposed."""
