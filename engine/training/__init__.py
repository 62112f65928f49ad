"""Labelled surveys -> Model: learners, validation and the survey simulator."""
