"""What wounds do to a dead body."""
