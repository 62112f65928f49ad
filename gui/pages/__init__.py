"""One folder per place. Each page is handed what it needs, and never the main window."""
