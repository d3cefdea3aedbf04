"""Phrases that are worded alike wherever they appear."""


def counted(count: int, noun: str) -> str:
    """A number with its noun, such as "1 move" or "1,200 moves"."""
    ending = "" if count == 1 else "s"
    return f"{count:,} {noun}{ending}"
