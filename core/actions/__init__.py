"""The actions that every rule system shares."""
