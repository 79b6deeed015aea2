"""Files that qa-rte ships, caches and saves."""
