"""A chronicle between its scenes: experience, downtime, packs and retainers."""
