"""Listing episodes, acting on them, and reading what was made of them."""
