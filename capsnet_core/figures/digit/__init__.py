"""The lengths, the reconstruction, and a map of every layer."""
