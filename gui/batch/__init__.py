"""Several files at once."""
