"""A folder for each page, which defines PAGE. A page lays figures out, and does no maths."""
