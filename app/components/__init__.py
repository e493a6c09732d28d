"""Figures and controls that run in the browser."""
