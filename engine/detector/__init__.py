"""Features -> Scores: training, validation, the model file, scoring and reasons."""
