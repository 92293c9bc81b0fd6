"""Sheets: stats, skills, Bonds, and reading a stat block."""
