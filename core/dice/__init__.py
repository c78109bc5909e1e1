"""Dice: parsing notation, rolling or typing in faces, and exact odds."""
