"""Characters in any game: traits, pools, sheets and who may touch them."""
