"""The figures of part 6."""
