"""Everything Heed computes. No Qt and no network."""

__version__ = "0.2.0"
