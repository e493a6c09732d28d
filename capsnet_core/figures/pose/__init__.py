"""Sliders on the decoder."""
