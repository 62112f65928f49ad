"""A survey being worked on: its screening, the user's decisions, their impact, and the study file."""
