"""Survey -> features: the paper's predictors, the classic indices and the answer models."""
