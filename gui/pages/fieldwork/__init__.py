"""A survey in the field: progress, newer exports, and lists for the vendor."""
