"""The Delta Green family, and the house rules played on it."""
