"""What has been played, and which episodes to have ready next."""
