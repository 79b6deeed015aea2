"""Resources that the user adds: their importers, and the store that keeps them."""
