"""Scores -> Decisions -> exports and reports."""
