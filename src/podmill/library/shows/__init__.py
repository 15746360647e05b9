"""Subscribing to feeds, refreshing them, and saying how each is doing."""
