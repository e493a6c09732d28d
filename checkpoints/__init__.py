"""The trained networks that ship with the project."""
