"""What the removals do to the data."""
