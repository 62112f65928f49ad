"""Signs -> Verdicts: the rules, and what they make of each record."""
