"""The controls that choose an input, and the verdict."""
