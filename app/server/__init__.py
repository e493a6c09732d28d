"""What visitors share: networks, background jobs and hosting rules."""
