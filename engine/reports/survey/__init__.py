"""What Heed says and writes about a screened survey."""
