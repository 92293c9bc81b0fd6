"""Slash commands, one cog for each domain: options in, one action called. Internal."""
