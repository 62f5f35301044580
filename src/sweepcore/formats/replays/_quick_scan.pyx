"""The loops over the events of the binary formats. Its twin, _scan.py, says what each does."""

from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_Resize
from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memchr, memcpy

from sweepcore._compiled.api cimport (
    LEFT_DOWN, LEFT_UP, LEFT_UP_OPENING, MIDDLE_DOWN, MIDDLE_TOGGLE, MIDDLE_UP, MOVE, MouseEvent,
    RIGHT_DOWN, RIGHT_UP, SHIFT_LEFT_DOWN,
)


cdef inline int add(bytearray events, int64_t time, int action, int64_t x, int64_t y) except -1:
    cdef MouseEvent event = MouseEvent(time, action, x, y)
    cdef Py_ssize_t size = len(events)
    PyByteArray_Resize(events, size + sizeof(MouseEvent))
    memcpy(PyByteArray_AS_STRING(events) + size, &event, sizeof(MouseEvent))
    return 0


cdef inline bint has_room(bytearray events, Py_ssize_t most) noexcept:
    return <Py_ssize_t>(len(events) // sizeof(MouseEvent)) <= most


cdef inline uint16_t two(const uint8_t* place) noexcept:
    return place[0] << 8 | place[1]


cdef inline int64_t three(const uint8_t* place) noexcept:
    return place[0] << 16 | place[1] << 8 | place[2]


cdef inline int avf_action(uint8_t code) noexcept:
    """0 for a code that is no event."""
    if code == 1:
        return MOVE
    if code == 3:
        return LEFT_DOWN
    if code in (5, 21):
        return LEFT_UP
    if code == 9:
        return RIGHT_DOWN
    if code in (17, 145):
        return RIGHT_UP
    if code == 33:
        return MIDDLE_DOWN
    if code in (65, 193):
        return MIDDLE_UP
    return SHIFT_LEFT_DOWN if code == 11 else 0


def avf(bytes data not None, size_t at, bytearray events not None, bint path, Py_ssize_t most, /):
    cdef const uint8_t* start = data
    cdef const uint8_t* event
    cdef size_t size = len(data)
    cdef int action, second
    while at + 8 <= size and has_room(events, most):
        event = start + at
        action, second = avf_action(event[0]), event[6] << 8 | event[2]
        if not (action and second):
            break
        if path or action != MOVE:
            add(
                events, (second - 1) * 1000 + event[4] * 10, action,
                event[1] << 8 | event[3], event[5] << 8 | event[7],
            )
        at += 8
    return at


def evf_absolute(
    bytes data not None, size_t at, bytearray events not None, bint path, Py_ssize_t most, /
):
    cdef const uint8_t* start = data
    cdef const uint8_t* event
    cdef size_t size = len(data)
    while at + 8 <= size and MOVE <= start[at] <= MIDDLE_TOGGLE and has_room(events, most):
        event = start + at
        if path or event[0] != MOVE:
            add(events, three(event + 1), event[0], two(event + 4), two(event + 6))
        at += 8
    return at


cdef inline size_t evf_size(const uint8_t* event, size_t left) noexcept:
    """The bytes in an event that is not the mouse's; 0 if it is none, or has no end."""
    cdef const uint8_t* zero
    if event[0] in (81, 82, 83, 99):
        return 2
    if 100 <= event[0] < 122:
        return 4
    if event[0] == 200:
        return 12
    if event[0] == 201 and left > 4:
        zero = <const uint8_t*>memchr(event + 4, 0, left - 4)
        return zero + 1 - event if zero else 0
    return 3 if event[0] == 255 else 0


def evf_relative(
    bytes data not None, size_t at, bytearray events not None, bint path, Py_ssize_t most, /
):
    cdef const uint8_t* start = data
    cdef const uint8_t* event
    cdef size_t size = len(data), step
    cdef int64_t time = 0
    cdef uint16_t x = 0, y = 0
    cdef bint is_mouse
    while at < size and has_room(events, most):
        event = start + at
        is_mouse = MOVE <= event[0] <= MIDDLE_TOGGLE
        step = 6 if is_mouse else evf_size(event, size - at)
        if not step or at + step > size:
            break
        time += two(event + 1) if event[0] == 255 else event[1]
        if is_mouse:
            x += two(event + 2)
            y += two(event + 4)
            if path or event[0] != MOVE:
                add(events, time, event[0], x, y)
        at += step
    return at


cdef inline size_t rmv_size(uint8_t code, int version) noexcept:
    """0 for a code that is no event."""
    if 1 <= code <= 7:
        return 9
    if 9 <= code <= 14 or 18 <= code <= 27 or (code == 28 and version == 2):
        return 3
    return 5 if code == 0 and version == 1 else 0


cdef inline bint rmv_opens(const uint8_t* event, int64_t x, int64_t y, int pixels) noexcept:
    """Whether an event reveals the cell at this point."""
    if x < 0 or y < 0 or pixels < 1 or not (event[0] == 14 or 18 <= event[0] <= 27):
        return False
    return event[1] == x // pixels and event[2] == y // pixels


def rmv(
    bytes data not None, size_t at, bytearray events not None, bint path, Py_ssize_t most,
    int version, int pixels, /,
):
    cdef const uint8_t* start = data
    cdef const uint8_t* event
    cdef size_t size = len(data), step
    cdef int code, left = 12 * (version == 1), top = 56 * (version == 1)
    cdef int64_t time = 0, x = 0, y = 0
    cdef bint started = False
    while at < size and has_room(events, most):
        event = start + at
        code = event[0]
        step = rmv_size(code, version)
        if not step or at + step > size:
            break
        at += step
        if code == 28 and path:
            time += event[1]
            x += (event[2] >> 4 ^ 8) - 8
            y += (event[2] & 15 ^ 8) - 8
            add(events, time, MOVE, x, y)
        elif 1 <= code <= 7 and (path or code != MOVE):
            time = three(event + 1)
            x, y = <int16_t>two(event + 5) - left, <int16_t>two(event + 7) - top
            if not started and code != MOVE:
                add(events, time, LEFT_DOWN, x, y)
                started = True
            if code == LEFT_UP and at + 3 <= size and rmv_opens(start + at, x, y, pixels):
                code = LEFT_UP_OPENING
            add(events, time, code, x, y)
    return at


cdef inline int64_t field(const uint8_t* sample, const uint8_t* order, int bits) noexcept:
    """A number whose bits, from the lowest, are at these places in a sample."""
    cdef uint64_t value = 0
    cdef int bit
    for bit in range(bits):
        value |= <uint64_t>(sample[order[bit] >> 3] >> (order[bit] & 7) & 1) << bit
    return value


def mvf(
    bytes data not None, size_t at, bytearray events not None, bint path, Py_ssize_t most,
    bytes order not None, /,
):
    cdef const uint8_t* start = data
    cdef const uint8_t* places = order
    cdef const uint8_t* sample
    cdef size_t size = len(data), step = len(order) // 8
    cdef int64_t time, x, y
    cdef int held, before = 0, button
    # Of the held buttons, bit 0 is the right, 1 the middle and 2 the left.
    cdef int[3] masks = [4, 1, 2]
    cdef int[3] downs = [LEFT_DOWN, RIGHT_DOWN, MIDDLE_DOWN]
    cdef int[3] ups = [LEFT_UP, RIGHT_UP, MIDDLE_UP]
    if len(order) not in (40, 48) or max(order) >= len(order):
        raise ValueError("the order does not fit a sample")
    while at + step <= size and has_room(events, most):
        sample = start + at
        at += step
        held = field(sample, places, 3)
        if held == before and not path:
            continue
        if step == 5:
            y, x = field(sample, places + 3, 9), field(sample, places + 12, 9)
            time = field(sample, places + 21, 7) * 10 + field(sample, places + 28, 10) * 1000
        else:
            y, x = field(sample, places + 3, 11) - 32, field(sample, places + 14, 11) - 32
            time = field(sample, places + 25, 22)
        if held == before:
            add(events, time, MOVE, x, y)
        for button in range(3):
            if held & ~before & masks[button]:
                add(events, time, downs[button], x, y)
        for button in range(3):
            if before & ~held & masks[button]:
                add(events, time, ups[button], x, y)
        before = held
    return size
