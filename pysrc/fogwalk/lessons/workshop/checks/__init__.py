"""A module for each step. `check` raises a Mistake, and `picture` draws what the code gives."""
