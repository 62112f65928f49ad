"""What every other folder stands on: errors, progress, threads, the worker process, files and the catalogue."""
