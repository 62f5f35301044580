"""A probability as a few characters."""


def write_odds(chance: float) -> str:
    """A whole percentage. Only a certainty reads as 0% or 100%.

    >>> [write_odds(chance) for chance in (0, 0.001, 0.5, 0.999, 1)]
    ['0%', '<1%', '50%', '>99%', '100%']
    """
    if 0 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{chance:.0%}"
