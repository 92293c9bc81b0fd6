"""What all powers share: declaring one, its options, its cost and its roll."""
