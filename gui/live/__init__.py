"""The sockets of a live table: hosting one, and joining one. Nothing here loads before that."""
