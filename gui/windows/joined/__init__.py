"""The windows of a player who has joined a hosted table. Nothing here loads before that."""
