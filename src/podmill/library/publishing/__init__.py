"""The feeds and files that podcast apps get."""
