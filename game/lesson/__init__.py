"""A recorded run of an algorithm, seekable, with captions. No pygame."""
