"""Squash and the margin loss."""
