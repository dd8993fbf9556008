"""Points as the reader knows them, before any network sees them."""
