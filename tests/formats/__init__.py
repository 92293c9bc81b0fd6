"""A database and its exports in each released format. A released one is never made again."""
