"""The process and its plumbing. Internal."""
