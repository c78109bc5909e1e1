"""The one way to change a game: a request goes in, and a response comes back."""
