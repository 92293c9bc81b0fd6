"""The clock, and the effects and limits that hang on it."""
