"""The figures of part 5, one to a file."""
