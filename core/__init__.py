"""The rules engine. It knows nothing of windows."""
