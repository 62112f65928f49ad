"""The wizard for timed tests."""
