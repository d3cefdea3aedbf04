"""How many stars a win earns."""

MOST_HINTS_FOR_TWO_STARS = 2


def stars(moves: int, par: int, *, helped: bool, hints: int = 0) -> int:
    """Three for par, two for up to half as many moves again, and one for more.

    With a hint or two it is two at the most. With more, or with other help, it is one.
    """
    if helped or hints > MOST_HINTS_FOR_TWO_STARS or moves > 1.5 * par:
        return 1
    if hints or moves > par:
        return 2
    return 3
