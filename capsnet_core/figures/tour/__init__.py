"""The tour's own figures."""
