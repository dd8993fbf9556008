"""The reader’s own data: from a file, to a table of text, to the three columns in use."""
