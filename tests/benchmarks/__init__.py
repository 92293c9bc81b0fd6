"""`make bench`. Each module here that has a `main` is a benchmark."""
