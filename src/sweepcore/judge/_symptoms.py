"""Patterns for what each runtime says when a solution fails, and names for how a process ends."""

import signal

C_LAST_WORDS = (
    r"^.{0,999}(Assertion .{0,999} failed|\*\*\* .{0,99} detected"
    r"|(?:free|malloc|realloc)\(\): .*|double free .*)"
    r"|^Uncaught: (.*)|^Stopped at:|^.{0,999}: (runtime error: .*)"
    r"|(?:AddressSanitizer:DEADLYSIGNAL\n)?={65}\n==\d+==ERROR: "
    r"(AddressSanitizer: .*?)(?: on | \(|: |$)"
)
C_CAUSES = {
    "raised .*": r"\g<0>",
    "AddressSanitizer: (.*-buffer-(over|under)flow)": r"went outside an array (\1)",
    "AddressSanitizer: (.*use-after-.*)": r"used memory that was gone (\1)",
    "AddressSanitizer: stack-overflow": "recursed too deeply (stack-overflow)",
    "AddressSanitizer: SEGV": "followed a bad pointer (SIGSEGV)",
    "AddressSanitizer: ABRT": "aborted (SIGABRT)",
    "AddressSanitizer: (.*)": r"was stopped by AddressSanitizer (\1)",
    "runtime error: (.*)": r"did what the language leaves undefined: \1",
    "Assertion .*": r"failed a check: \g<0>",
}
C_OUT_OF_MEMORY = "bad_alloc|allocation size|out of memory|allocation-size-too-big"
JAVA_LAST_WORDS = r"\d{4}-\d\d-\d\d [\d:]+\s+Full thread dump"
NODE_OUT_OF_MEMORY = "heap out of memory|allocation failed"
NODE_LIBRARY = (
    r"ReferenceError: (_|Deque|(Min|Max)?PriorityQueue|describe|test) is not defined"
    r"|Cannot find (module|package) "
)
NO_LIBRARY = "this needs a library or a file that the judge does not supply"
PYTHON_2_FAULTS = (
    r"NameError: name '(xrange|unicode|unichr|basestring|raw_input|long|cmp)'"
    r"|AttributeError: .* '(iteritems|iterkeys|itervalues|has_key|maxint|izip|imap)'"
    r"|unsupported operand type.* for >>: 'builtin_function"
    r"|type '(filter|map|zip)' has no len|'(filter|map|zip)' object is not subscriptable"
    r"|unsupported operand type.* for \+: 'range' and '(range|list)'"
    r"|'(dict_keys|dict_values|dict_items)' object is not subscriptable"
    r"|No module named '(Queue|sets|cStringIO)'"
)
PYTHON_LIBRARY = r"^ModuleNotFoundError|NameError: name '(Sorted(List|Dict|Set)|sortedcontainers)'"
ENDLESS_RECURSION = (
    r"RecursionError|(?i:stack.?overflow)|Maximum call stack|goroutine stack|overflowed its stack"
)

TRAPS = ("SIGILL", "SIGTRAP", "STATUS_ILLEGAL_INSTRUCTION", "STATUS_BREAKPOINT")
# From ntstatus.h. On Windows, the exception that ends a process is its exit status.
_EXCEPTIONS = {
    0x40000015: "STATUS_FATAL_APP_EXIT, an abort",
    0x80000003: "STATUS_BREAKPOINT, a trap",
    0xC0000005: "STATUS_ACCESS_VIOLATION, a bad pointer",
    0xC0000017: "STATUS_NO_MEMORY, out of memory",
    0xC000001D: "STATUS_ILLEGAL_INSTRUCTION, a trap",
    0xC0000094: "STATUS_INTEGER_DIVIDE_BY_ZERO, a division by zero",
    0xC0000095: "STATUS_INTEGER_OVERFLOW, an overflow",
    0xC00000FD: "STATUS_STACK_OVERFLOW, a stack overflow",
    0xC0000135: "STATUS_DLL_NOT_FOUND, a library is not on PATH",
    0xC0000139: "STATUS_ENTRYPOINT_NOT_FOUND, a library on PATH is the wrong version",
    0xC000013A: "STATUS_CONTROL_C_EXIT, Ctrl-C",
    0xC0000374: "STATUS_HEAP_CORRUPTION, a damaged heap",
    0xC0000409: "STATUS_STACK_BUFFER_OVERRUN, an abort or a failed check",
}


def ending(status: int | None) -> str:
    """Words for an exit status as subprocess gives it."""
    if status is None or 0 <= status < 1 << 30:
        return f"exit status {status}"
    if status < 0:
        names = {-number: f"{number.name}, " for number in signal.Signals}
        return f"{names.get(status, '')}{signal.strsignal(-status)}"
    if status >= 0xFFFF0000:  # Windows gives exit(-1) without its sign
        return f"exit status {status - (1 << 32)}"
    return _EXCEPTIONS.get(status, f"exit status 0x{status:08X}")
