"""What the rest of the window stands on: the application, tasks, theme, storage and dialogs."""
