"""The lesson's screens."""
