"""A position's chance to win, as a small neural network estimates it from the position's traits.

It is fitted to tell apart the positions that one choice can lead to. An error that they all share
does no harm, so a forecast is not fit to be shown as a chance.
"""

from libc.math cimport exp, sqrtf

from sweepcore.solver._choose.traits cimport GUESS_TRAITS, TRAITS, UNKNOWN_CELLS

from sweepcore.solver._choose import weights


cdef enum:
    WIDE = 32    # How many units the first hidden layer has.
    NARROW = 16  # How many units the second has.


# A layer has a row of weights for each of its inputs, and then a row of biases.
cdef float FIRST[TRAITS + 1][WIDE]
cdef float SECOND[WIDE + 1][NARROW]
cdef float LAST[NARROW + 1][1]
cdef float BONUS[2][<int>GUESS_TRAITS]


cdef list table(str text):
    """The numbers of each line, without the name before its colon."""
    return [list(map(float, line.split(":")[1].split())) for line in text.strip().splitlines()]


FIRST, SECOND, LAST = table(weights.FIRST), table(weights.SECOND), table(weights.LAST)
BONUS = table(weights.BONUS)


cdef double forecast(const float* traits) noexcept nogil:
    if not traits[<int>UNKNOWN_CELLS]:
        return 1
    cdef float wide[WIDE]
    cdef float narrow[NARROW]
    cdef float total
    cdef int i
    weigh(traits, TRAITS, &FIRST[0][0], wide, WIDE)
    for i in range(WIDE):
        wide[i] = bend(wide[i])
    weigh(wide, WIDE, &SECOND[0][0], narrow, NARROW)
    for i in range(NARROW):
        narrow[i] = bend(narrow[i])
    weigh(narrow, NARROW, &LAST[0][0], &total, 1)
    return 1 / (1 + exp(-total))


cdef inline float bend(float total) noexcept nogil:
    """A smooth ramp: nearly 0 for a total far below 0, and nearly twice a total far above."""
    return total + sqrtf(total * total + <float>1)


cdef inline void weigh(
    const float* inputs, int count, const float* layer, float* sums, int width
) noexcept nogil:
    """The inner loop runs over the sums, so that vectors do not change the order of any one."""
    cdef int i, j
    for j in range(width):
        sums[j] = layer[count * width + j]
    for i in range(count):
        for j in range(width):
            sums[j] += inputs[i] * layer[i * width + j]


cdef double guess_factor(const float* traits) noexcept nogil:
    """What a guess with these traits is worth, as a multiple of its outcomes' forecasts."""
    cdef double factor = 1
    cdef int i
    for i in range(<int>GUESS_TRAITS):
        factor += BONUS[0][i] * traits[i] + BONUS[1][i] * traits[<int>GUESS_TRAITS + i]
    return factor
