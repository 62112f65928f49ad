"""The simulation studies."""
