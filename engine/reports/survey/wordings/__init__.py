"""The words for each source of signs, in a file named as the source is."""
