"""The health track: wounds, what they lead to, and healing."""
