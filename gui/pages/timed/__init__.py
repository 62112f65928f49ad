"""Timed tests."""
