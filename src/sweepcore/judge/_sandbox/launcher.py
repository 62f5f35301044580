"""Confines itself, and then becomes a command. It is started by path, and imports little.

    launcher.py METHOD ROLE MOST_BYTES RULE... -- COMMAND...

ROLE is `compiler` or `solution`. With the METHOD `landlock`, a rule is a path after a letter: r to
read, l to list, w to write. With `bubblewrap`, the rules are bwrap's path and its options.

Either method decides which files are in reach. A seccomp filter, which libseccomp compiles, does
the rest: it lets through only the system calls that are named here. So the first version of
Landlock is enough, and every kernel that has it gives the same confinement.
"""

import ctypes
import os
import stat
import sys

assert sys.platform == "linux"

import errno  # noqa: E402
import resource  # noqa: E402
import termios  # noqa: E402

# Calls that touch only the caller, or the files that it may open. Some exist on few processors.
_HARMLESS = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev lseek _llseek close close_range
    dup dup2 dup3 pipe pipe2 eventfd eventfd2 recvfrom recvmsg fsync fdatasync ftruncate ftruncate64
    flock fadvise64 stat stat64 lstat lstat64 fstat fstat64 newfstatat fstatat64 statx statfs
    statfs64 fstatfs fstatfs64 access faccessat faccessat2 readlink readlinkat getdents getdents64
    getcwd chdir fchdir umask creat mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap mmap2 munmap mremap mprotect madvise msync mincore mlock munlock membarrier
    poll ppoll select _newselect pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait
    epoll_pwait epoll_pwait2 futex futex_time64 set_robust_list set_tid_address rseq arch_prctl
    set_thread_area set_tls cacheflush sched_yield sched_getaffinity sched_getparam
    sched_getscheduler sched_get_priority_min sched_get_priority_max getcpu getpriority
    rt_sigaction rt_sigprocmask rt_sigreturn sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait
    sigaltstack restart_syscall pause alarm setitimer getitimer timer_create timer_settime
    timer_delete nanosleep clock_nanosleep clock_nanosleep_time64 clock_gettime clock_gettime64
    clock_getres gettimeofday time times getrusage getrlimit ugetrlimit setrlimit sysinfo uname
    getrandom getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid getegid getuid32
    geteuid32 getgid32 getegid32 getresuid getresgid getgroups capget
    execve wait4 waitid exit exit_group
"""
# Any other call seems not to exist, so that a library tries an older one. These get a plain no.
_FORBIDDEN = """
    socket connect truncate link linkat symlink symlinkat chown fchown lchown fchownat utimensat
    ptrace setsid setpgid
"""
_CHMODS = "chmod fchmod fchmodat"
_SIGNALS = "kill tkill tgkill"
_FCNTLS = (0, 1, 2, 3, 4, 5, 6, 7, 12, 13, 14, 1030)  # flags, locks and copies; not F_SETOWN
_PRCTLS = (3, 15, 16, 23)  # to name a thread, and two questions
_IOCTLS = ("TCGETS", "TIOCGWINSZ", "FIONREAD", "FIONBIO", "FIOCLEX", "FIONCLEX")

_MOST_OPEN_FILES = 1024
_MOST_NEW_TASKS = 4096  # a backstop for the judge's own count, which is taken 50 times a second
_COMPILER_MEMORY = 4 << 30

# From the kernel's headers and from seccomp.h.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF, _PATH_BENEATH = 444, 445, 446, 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = 1, 2, 4, 8, 16, 32
_MAKE_DIR, _MAKE_REG, _EVERY_RIGHT = 128, 256, (1 << 13) - 1
_ALLOW, _ERRNO, _NOT_EQUAL, _EQUAL, _MASKED_EQUAL = 0x7FFF0000, 0x50000, 1, 4, 7
_SET_NO_NEW_PRIVS, _CAPABILITY_VERSION, _DAC_READ_SEARCH = 38, 0x20080522, 1 << 2
_CLONE_THREAD, _AF_UNIX, _STREAM, _SEQPACKET = 0x10000, 1, 1, 5

_PRETEND = _ERRNO | 0  # the call does nothing, and seems to succeed
_READ = _EXECUTE | _READ_FILE | _READ_DIR
_RIGHTS = {
    "l": _READ_DIR,
    "r": _READ,
    "w": _READ | _WRITE_FILE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_REG,
}

_libc = ctypes.CDLL(None, use_errno=True)


class _ArgumentRule(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("first", ctypes.c_uint64),
        ("second", ctypes.c_uint64),
    )


class _Filter:
    def __init__(self) -> None:
        self.library = ctypes.CDLL("libseccomp.so.2")
        self.library.seccomp_init.restype = ctypes.c_void_p
        self.context = ctypes.c_void_p(self.library.seccomp_init(_ERRNO | errno.ENOSYS))

    def add(self, action: int, names: str, *conditions: tuple[int, ...]) -> None:
        array = (_ArgumentRule * len(conditions))(*(_ArgumentRule(*one) for one in conditions))
        for name in names.split():
            number = self.library.seccomp_syscall_resolve_name(name.encode())
            if number >= 0:  # or this processor has no such call
                self.call("seccomp_rule_add_array", action, number, len(conditions), array)

    def call(self, function: str, *arguments: object) -> None:
        if status := getattr(self.library, function)(self.context, *arguments):
            raise OSError(f"seccomp: {os.strerror(-status)}")


def _filter(compiler: bool, sees_other_processes: bool) -> _Filter:
    calls, refuse = _Filter(), _ERRNO | errno.EPERM
    calls.add(_ALLOW, _HARMLESS)
    calls.add(refuse, _FORBIDDEN)
    calls.add(_PRETEND, "sched_setscheduler")  # Mono stops if it cannot set a thread's priority
    for names, position, values in (
        ("fcntl fcntl64", 1, _FCNTLS),
        ("prctl", 0, _PRCTLS),
        ("ioctl", 1, [getattr(termios, name) for name in _IOCTLS]),
        ("prlimit64 sched_setaffinity", 0, [0]),
    ):
        for value in values:
            calls.add(_ALLOW, names, (position, _EQUAL, value))
    # Landlock checks an open by its mode, and would miss one that truncates without writing.
    for name, flags in ("open", 1), ("openat", 2):
        calls.add(_ALLOW, name, (flags, _MASKED_EQUAL, os.O_ACCMODE | os.O_TRUNC, os.O_RDONLY))
        for mode in os.O_WRONLY, os.O_RDWR:
            calls.add(_ALLOW, name, (flags, _MASKED_EQUAL, os.O_ACCMODE, mode))
    for kind in _STREAM, _SEQPACKET:  # a pair of these kinds can talk only to each other
        calls.add(_ALLOW, "socketpair", (0, _EQUAL, _AF_UNIX), (1, _MASKED_EQUAL, 0xF, kind))
    if sees_other_processes:
        calls.add(_ALLOW, _SIGNALS, (0, _EQUAL, os.getpid()))
        calls.add(refuse, _SIGNALS, (0, _NOT_EQUAL, os.getpid()))
    else:
        calls.add(_ALLOW, _SIGNALS)
    if compiler:
        calls.add(_ALLOW, "clone fork vfork fallocate")
        calls.add(_PRETEND, _CHMODS)  # for a linker
    else:
        calls.add(_ALLOW, "clone", (0, _MASKED_EQUAL, _CLONE_THREAD, _CLONE_THREAD))
        calls.add(refuse, "clone", (0, _MASKED_EQUAL, _CLONE_THREAD, 0))
        calls.add(refuse, f"fork vfork {_CHMODS}")
    return calls


def _checked(result: int, what: str) -> int:
    if result < 0:
        raise OSError(f"{what}: {os.strerror(ctypes.get_errno())}")
    return result


def _landlock_call(*arguments: int | bytes) -> int:
    words = (ctypes.c_long(one) if isinstance(one, int) else one for one in arguments)
    return _checked(_libc.syscall(*words), "Landlock")


def _landlock(rules: list[str]) -> None:
    ruleset = _landlock_call(_CREATE_RULESET, _EVERY_RIGHT.to_bytes(8, sys.byteorder), 8, 0)
    # The kernel may make this folder afresh, without its rule, unless it is held open.
    os.set_inheritable(os.open("/proc/self", os.O_PATH), True)
    for rule in [*rules, "r/proc/self"]:
        try:
            place = os.open(rule[1:], os.O_PATH)
        except OSError:
            continue
        rights = _RIGHTS[rule[0]]
        if not stat.S_ISDIR(os.fstat(place).st_mode):
            rights &= _EXECUTE | _WRITE_FILE | _READ_FILE
        beneath = rights.to_bytes(8, sys.byteorder) + place.to_bytes(4, sys.byteorder)
        _landlock_call(_ADD_RULE, ruleset, _PATH_BENEATH, beneath, 0)
        os.close(place)
    _checked(_libc.prctl(_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0))), "prctl")
    _landlock_call(_RESTRICT_SELF, ruleset, 0)


def _drop_capabilities() -> None:
    """Root keeps just the one that lets it read a toolchain in another user's home."""
    header, sets = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    _checked(_libc.capget(header, sets), "capget")
    kept = sets[0] & _DAC_READ_SEARCH
    _checked(_libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)), "capset")


def _lower(limit: int, most: int) -> None:
    now = resource.getrlimit(limit)[1]
    most = most if now == resource.RLIM_INFINITY else min(most, now)
    resource.setrlimit(limit, (most, most))


def main() -> None:
    end = sys.argv.index("--")
    (method, role, most_bytes, *rules), command = sys.argv[1:end], sys.argv[end + 1 :]
    _lower(resource.RLIMIT_CORE, 0)
    _lower(resource.RLIMIT_FSIZE, int(most_bytes))
    _lower(resource.RLIMIT_NOFILE, _MOST_OPEN_FILES)
    # This limit counts all of the user's processes and threads, and does not bind root.
    with open("/proc/loadavg", "rb") as load:
        running = int(load.read().split()[3].partition(b"/")[2])
    _lower(resource.RLIMIT_NPROC, running + _MOST_NEW_TASKS)
    if role == "compiler":
        _lower(resource.RLIMIT_DATA, _COMPILER_MEMORY)
    calls = _filter(role == "compiler", sees_other_processes=method == "landlock")
    if method == "landlock":
        _landlock(rules)
        _drop_capabilities()
        calls.call("seccomp_load")
    else:
        # Not os.memfd_create, which conda's Python lacks.
        program = _checked(_libc.memfd_create(b"seccomp", 0), "memfd_create")
        calls.call("seccomp_export_bpf", program)
        os.lseek(program, 0, os.SEEK_SET)
        command = [*rules, "--seccomp", str(program), "--", *command]
    os.execv(command[0], command)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
