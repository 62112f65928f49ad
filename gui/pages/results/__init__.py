"""A screened survey: the threshold and the people."""
