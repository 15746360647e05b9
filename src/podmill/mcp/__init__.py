"""A Model Context Protocol server, by which an assistant reads a library or an archive."""
