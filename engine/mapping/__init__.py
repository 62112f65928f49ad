"""Table -> Mapping -> Survey: what each column and row is."""
