"""The detector's results in words."""
