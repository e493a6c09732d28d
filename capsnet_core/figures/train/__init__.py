"""A run as it trains."""
