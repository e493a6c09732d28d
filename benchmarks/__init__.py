"""Measurements of the running app. Run each from the repository's root: `python -m benchmarks.latency`."""
