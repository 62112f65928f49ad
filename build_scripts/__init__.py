"""Set-up, training and packaging."""
