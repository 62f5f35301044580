"""A Windows job object: a process and all that it starts, which end together.

They also end when this process does, however it does, since Windows then closes the job's handle.
"""

import ctypes
import subprocess
import sys
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

assert sys.platform == "win32"

from ctypes.wintypes import DWORD, HANDLE  # noqa: E402

_MOST_LISTED = 1024  # processes
_ENDING_MILLISECONDS = 5000

# From winnt.h and winbase.h.
_PROCESS_ID_LIST, _EXTENDED_LIMITS = 3, 9
_JOB_MEMORY, _DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_JOB_CLOSE = 0x200, 0x400, 0x2000
_TERMINATE, _VM_READ, _SET_QUOTA, _SUSPEND_RESUME = 0x1, 0x10, 0x100, 0x800
_QUERY_LIMITED_INFORMATION, _SYNCHRONIZE = 0x1000, 0x100000
_CREATE_SUSPENDED = 0x4

_kernel, _ntdll = ctypes.WinDLL("kernel32", use_last_error=True), ctypes.WinDLL("ntdll")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", DWORD),
        ("working_sets", ctypes.c_size_t * 2),
        ("processes", DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", DWORD * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("job_memory", ctypes.c_size_t),
        ("peaks", ctypes.c_size_t * 2),
    )


class _Members(ctypes.Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST."""

    _fields_ = (("assigned", DWORD), ("listed", DWORD), ("ids", ctypes.c_size_t * _MOST_LISTED))


class _MemoryCounters(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS."""

    _fields_ = (
        ("size", DWORD),
        ("page_faults", DWORD),
        ("peak_working_set", ctypes.c_size_t),
        ("other_sizes", ctypes.c_size_t * 7),
    )


class Job:
    def __init__(self, most_committed: int = 0) -> None:
        """Its processes may commit `most_committed` bytes in all, or any amount if that is 0."""
        self._handle = HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
        self.close = weakref.finalize(self, _kernel.CloseHandle, self._handle)
        # The second flag keeps a crash from waiting on a dialog.
        flags = _KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION
        limits = _Limits(
            flags=flags | _JOB_MEMORY * bool(most_committed), job_memory=most_committed
        )
        _checked(_kernel.SetInformationJobObject(self._handle, _EXTENDED_LIMITS, *_sized(limits)))

    def start(
        self, command: Sequence[str], creationflags: int = 0, **options: Any
    ) -> subprocess.Popen[bytes]:
        """It starts suspended, or it could start another process before it had joined."""
        flags = creationflags | _CREATE_SUSPENDED
        process = subprocess.Popen(command, creationflags=flags, **options)
        try:
            with _opened(process.pid, _TERMINATE | _SET_QUOTA | _SUSPEND_RESUME) as handle:
                _checked(_kernel.AssignProcessToJobObject(self._handle, handle))
                # ResumeThread needs the thread's handle, which subprocess has closed.
                if status := _ntdll.NtResumeProcess(handle):
                    raise ctypes.WinError(_ntdll.RtlNtStatusToDosError(status))
        except BaseException:
            with process:
                process.kill()
            raise
        return process

    def resident(self) -> int:
        """The sum of its processes' peak working sets, in bytes."""
        total = 0
        for pid in self._members():
            memory = _MemoryCounters()  # It stays 0 for a process that has just ended.
            with _opened(pid, _QUERY_LIMITED_INFORMATION | _VM_READ) as handle:
                _kernel.K32GetProcessMemoryInfo(handle, *_sized(memory))
            total += memory.peak_working_set
        return total

    def kill(self) -> None:
        """Also waits for them to end, since their folder cannot be deleted until then."""
        with ExitStack() as stack:
            handles = [stack.enter_context(_opened(pid, _SYNCHRONIZE)) for pid in self._members()]
            _kernel.TerminateJobObject(self._handle, 1)
            for handle in handles:
                _kernel.WaitForSingleObject(handle, _ENDING_MILLISECONDS)

    def _members(self) -> list[int]:
        members = _Members()
        _kernel.QueryInformationJobObject(self._handle, _PROCESS_ID_LIST, *_sized(members), None)
        return list(members.ids[: members.listed])


@contextmanager
def _opened(pid: int, rights: int) -> Iterator[HANDLE]:
    """The handle is null if the process has gone, and a call on that fails."""
    handle = HANDLE(_kernel.OpenProcess(rights, False, pid))
    try:
        yield handle
    finally:
        _kernel.CloseHandle(handle)


def _sized(structure: ctypes.Structure) -> tuple[object, int]:
    return ctypes.byref(structure), ctypes.sizeof(structure)


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
