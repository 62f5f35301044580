"""The search's work and memory. Both are counted and not measured, so results never vary."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_RawFree, PyMem_RawRealloc
from cpython.module cimport PyImport_ImportModule
from libc.stdint cimport int64_t
from libc.string cimport memset


cdef enum:
    MEMORY_LIMIT = 1 << 28           # One board may take this many bytes.
    STEPS_BETWEEN_SIGNALS = 1 << 23  # The search looks for Ctrl-C once in this many steps.
    MOST_ARRAYS = 24


cdef struct Purse:
    int64_t work                 # How many steps, of a few nanoseconds, have been taken.
    int64_t limit                # The most that `work` may reach.
    int64_t next_signal_check    # The value of `work` at which to look for Ctrl-C again.
    size_t held                  # How many bytes all the arrays hold.
    int count                    # How many arrays there are.
    void* arrays[MOST_ARRAYS]
    size_t sizes[MOST_ARRAYS]    # The bytes of each array.


cdef inline int give_up() except -1 with gil:
    raise PyImport_ImportModule("sweepcore.errors").TooHardError(
        "the fewest clicks for this board would pass the limit of work or memory;"
        " measure(board).zini is a number of clicks that is enough"
    )


cdef inline int _check_signals() except -1 with gil:
    PyImport_ImportModule("sweepcore.solver").check_stop()
    return PyErr_CheckSignals()


cdef inline int _out_of_memory() except -1 with gil:
    raise MemoryError("no memory to find the fewest clicks")


cdef inline int pay(Purse* purse, int64_t steps) except -1 nogil:
    purse.work += steps
    if purse.work > purse.limit:
        give_up()
    if purse.work >= purse.next_signal_check:
        purse.next_signal_check = purse.work + STEPS_BETWEEN_SIGNALS
        _check_signals()
    return 0


cdef inline void* grown(Purse* purse, void* array, size_t size) except NULL nogil:
    """The array, or for NULL a new one, with at least `size` bytes. What is added is zeros."""
    cdef int i = 0
    while i < purse.count and purse.arrays[i] != array:
        i += 1
    cdef size_t before = purse.sizes[i]
    if array and size <= before:
        return array
    size = max(size, 2 * before) + 8
    if purse.held + size - before > MEMORY_LIMIT:
        give_up()
    array = PyMem_RawRealloc(array, size)
    if not array:
        _out_of_memory()
    memset(<char*>array + before, 0, size - before)
    purse.held += size - before
    purse.arrays[i], purse.sizes[i], purse.count = array, size, max(purse.count, i + 1)
    return array


cdef inline void purse_free(Purse* purse) noexcept nogil:
    cdef int i
    for i in range(purse.count):
        PyMem_RawFree(purse.arrays[i])
