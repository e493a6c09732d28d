"""The mistakes on the test digits, and the training history."""
