"""What a running process uses, as seen from outside it. A figure that is unknown is 0."""

import re
import subprocess
import sys
from glob import glob


def resident(pid: int) -> int:
    """Its memory in bytes, at its peak where the system keeps that."""
    if sys.platform == "linux":
        sizes = _figures(f"/proc/{pid}/status", "VmHWM|VmRSS")
        if not sizes:  # its first thread has ended, and another may go on
            threads = glob(f"/proc/{pid}/task/*/status")
            sizes = [size for status in threads for size in _figures(status, "VmHWM|VmRSS")]
    else:
        listing = subprocess.run(["ps", "-o", "rss=", "-p", str(pid)], capture_output=True)
        sizes = list(map(int, listing.stdout.split()))
    return 1024 * max(sizes, default=0)


def threads(pid: int) -> int:
    return sum(_figures(f"/proc/{pid}/status", "Threads"))


def written(pid: int, printed: int) -> int:
    """The bytes that it wrote to files, deleted ones too, if `printed` bytes went to its output."""
    by_calls, to_disk = _figures(f"/proc/{pid}/io", "wchar|write_bytes") or (0, 0)
    return max(by_calls - printed, to_disk)


def last_descendant(pid: int) -> int:
    """The end of a chain of processes, in which each has started one."""
    children = {
        parent: int(status.split("/")[2])
        for status in glob("/proc/[0-9]*/status")
        for parent in _figures(status, "PPid")
    }
    while pid in children:
        pid = children.pop(pid)
    return pid


def _figures(path: str, names: str) -> list[int]:
    try:
        with open(path, "rb") as file:
            text = file.read().decode("latin-1")
    except OSError:
        return []
    return list(map(int, re.findall(rf"\n(?:{names}):\s*(\d+)", text)))
