"""One digit, and many, along a warp."""
