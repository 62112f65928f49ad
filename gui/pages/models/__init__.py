"""Training, validation and the model library."""
