"""Views, delegates and controls that every window uses."""
