"""The wizard for surveys, to screen or to train on."""
