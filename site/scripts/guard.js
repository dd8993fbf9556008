// Inlined in every page.
