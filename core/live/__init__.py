"""One table played on several devices: what the host sends, and what it lets each seat do."""
