"""One visitor's state, and its link."""
