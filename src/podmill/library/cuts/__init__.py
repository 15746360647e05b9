"""Found and decided cuts, the plans that follow, and what they teach."""
