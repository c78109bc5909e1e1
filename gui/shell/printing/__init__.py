"""Printing, and PDF."""
