"""The solver's time and memory. Both are counted and not measured, so results never vary."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from cpython.module cimport PyImport_ImportModule
from libc.stdint cimport int64_t
from libc.string cimport memset


cdef enum:
    WORK_LIMIT = 1 << 30             # One position may take this many steps of a few nanoseconds.
    MEMORY_LIMIT = 1 << 30           # One position may take this many bytes for counting.
    CHUNK = 1 << 17                  # Memory is allocated in chunks of at least this many bytes.
    STEPS_BETWEEN_SIGNALS = 1 << 23  # The solver looks for Ctrl-C once in this many steps.


cdef enum CountEnd:  # How a count ended. A function returns -1 instead if it raised an exception.
    DONE
    CONTRADICTION
    WRONG_TOTAL
    TOO_HARD


cdef struct Budget:
    int64_t work               # How many steps have been taken so far.
    int64_t limit              # The most that `work` may reach.
    int64_t next_signal_check  # The value of `work` at which to look for Ctrl-C again.
    void** chunks              # The newest chunk. Each starts with a pointer to the one before.
    char* spare                # Where the unused end of the newest chunk begins.
    size_t spare_bytes         # How many bytes of the newest chunk are unused.
    size_t held_bytes          # How many bytes all the chunks hold.
    size_t share               # The most bytes that this thread of a batch may hold, or 0 for any.


cdef inline int _check_signals(const Budget* budget) except -1 with gil:
    if budget.work >= STEPS_BETWEEN_SIGNALS:  # A small position is not worth the call.
        PyImport_ImportModule("sweepcore.solver._stop").check()
    return PyErr_CheckSignals()


cdef inline int out_of_memory() except -1 with gil:
    raise MemoryError("no memory for the solver")


cdef inline int spend(Budget* budget, int64_t steps, int64_t new_bytes) except -1 nogil:
    """Asks before the work is done or the memory taken. False if that passes a limit."""
    budget.work += steps
    if budget.work > budget.limit or <int64_t>budget.held_bytes + new_bytes > MEMORY_LIMIT:
        budget.work -= steps
        return False
    if budget.work >= budget.next_signal_check:
        budget.next_signal_check = budget.work + STEPS_BETWEEN_SIGNALS
        _check_signals(budget)
    return True


cdef inline int _add_chunk(Budget* budget, size_t size) except -1 nogil:
    # Passing the share raises, where passing the limit gives TOO_HARD. So a share can interrupt
    # the work, but it can never change an answer.
    if budget.share and budget.held_bytes + size > budget.share:
        out_of_memory()
    cdef void** chunk = <void**>PyMem_RawMalloc(size + 16)
    if not chunk:
        out_of_memory()
    chunk[0] = budget.chunks
    budget.chunks = chunk
    budget.spare, budget.spare_bytes = <char*>chunk + 16, size
    budget.held_bytes += size
    return 0


cdef inline void* take(Budget* budget, size_t size) except NULL nogil:
    """Memory that lasts until `release`."""
    size = (size + 15) & ~<size_t>15
    if not budget.chunks:
        _add_chunk(budget, CHUNK)
    if size > budget.spare_bytes:
        _add_chunk(budget, max(size, budget.held_bytes // 8 + CHUNK))
    budget.spare += size
    budget.spare_bytes -= size
    return budget.spare - size


cdef inline void* take_zeros(Budget* budget, size_t size) except NULL nogil:
    return memset(take(budget, size), 0, size)


cdef inline void release(Budget* budget) noexcept nogil:
    """Takes all memory back, but keeps the first chunk for the next position."""
    cdef void** chunk
    while budget.chunks and budget.chunks[0]:
        chunk = budget.chunks
        budget.chunks = <void**>chunk[0]
        PyMem_RawFree(chunk)
    if budget.chunks:
        budget.spare = <char*>budget.chunks + 16
        budget.spare_bytes = budget.held_bytes = CHUNK


cdef inline void budget_free(Budget* budget) noexcept nogil:
    release(budget)
    PyMem_RawFree(budget.chunks)
