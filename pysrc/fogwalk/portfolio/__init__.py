"""work.html: the reader's work on every page, and the files that carry it elsewhere."""
