"""The windows. Importing this package does not load Qt."""
