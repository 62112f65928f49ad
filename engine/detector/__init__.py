"""Features -> Scores: the model file, scoring, and what moved a score."""
