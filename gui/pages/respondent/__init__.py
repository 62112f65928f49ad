"""One person's answers, and the decision about them."""
