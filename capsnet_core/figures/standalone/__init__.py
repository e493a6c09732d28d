"""The host that needs no server: a notebook's cell, or an HTML file."""
