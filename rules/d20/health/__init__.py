"""Hit points, bleeding and conditions."""
