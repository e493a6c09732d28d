"""The same maths as `model`, arranged for speed."""
