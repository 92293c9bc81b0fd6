"""What every rule is built from: documents, ledgers, hooks, messages and choices."""
