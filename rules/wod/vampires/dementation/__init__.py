"""The Malkavians, and the five powers of their Discipline."""
