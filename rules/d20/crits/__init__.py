"""Critical hits: by dice or by the deck."""
