"""Two digits in one image."""
