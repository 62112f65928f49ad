"""Timed tests (Liu et al. 2019): rapid guesses, three response models, linking and simulation."""
