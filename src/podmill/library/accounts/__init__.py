"""Who may come in: the password, sessions and API tokens."""
