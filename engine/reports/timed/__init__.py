"""What Heed says and writes about a timed test or a simulation."""
