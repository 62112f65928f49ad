"""Facts about each record, one file per source. A source knows nothing of the others, or of the plan."""
