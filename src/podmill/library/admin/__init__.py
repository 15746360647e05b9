"""Running a library: settings, status, webhooks, backups and checks."""
