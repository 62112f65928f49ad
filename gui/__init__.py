"""The window. It holds no logic that the command line would also need."""
