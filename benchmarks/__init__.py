"""Scripts that measure qa-rte on public data. Each takes the data folder as `--data`."""
