"""Turning views into Discord messages."""
