"""The gateway between widgets and the game, and the files behind what is open."""
