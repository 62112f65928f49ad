"""The application, main window and menus, which wire the rest together."""
