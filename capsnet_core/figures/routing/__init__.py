"""Routing, iteration by iteration."""
