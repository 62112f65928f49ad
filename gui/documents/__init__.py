"""Open studies, with their undo, saving and recovery. They know nothing of windows."""
