"""World of Darkness, first edition, and the house rules played on it."""
