"""Whole sheets, tables and logs as presentation data: a presenter's part and the shared parts."""
