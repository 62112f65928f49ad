"""Results put into words, tables, charts, exports and documents."""
