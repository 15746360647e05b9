"""The audio on disk: whether it is there, how much room it has, and what may go."""
