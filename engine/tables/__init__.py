"""File <-> Table: one reader and one writer per format."""
