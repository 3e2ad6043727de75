"""seccomp: the system calls that computing needs. Every other one fails with EPERM."""

import contextlib
import ctypes
import errno
import fcntl
import os
import struct
import tempfile
import termios

import pyseccomp as seccomp
from pyseccomp import EQ, MASKED_EQ, Arg

# eventfd2 makes a counter that only this process holds. polars wakes its own threads with one.
COMPUTING = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 getdents getdents64
    readlink readlinkat getcwd chdir fchdir
    brk mmap munmap mremap mprotect madvise mbind get_mempolicy membarrier
    futex set_robust_list rseq set_tid_address sched_yield sched_getaffinity getcpu exit exit_group
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigtimedwait rt_sigsuspend sigaltstack pause
    restart_syscall alarm setitimer getitimer nanosleep clock_nanosleep
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit getrandom uname sysinfo
    getpid gettid getppid getuid geteuid getgid getegid getgroups
"""
WRITING = "mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate"
# The C library takes ENOSYS as its cue to use the older call, whose arguments a filter can see.
SUPERSEDED = "clone3 openat2"
FCNTLS = (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL)
IOCTLS = (termios.TCGETS, termios.TIOCGWINSZ, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO)

CLONE_THREAD = 0x10000
PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS, SECCOMP_MODE_FILTER = 22, 38, 2
OWN_PID = 0x7EADBEEF  # stands in the compiled filter for the pid, which differs in each child


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Filter:
    """Compiled once, since compiling takes longer than the fork."""

    def __init__(self, *, may_write: bool) -> None:
        rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

        def add(calls: str, *conditions: Arg, action: int = seccomp.ALLOW) -> None:
            for call in calls.split():
                with contextlib.suppress(OSError):  # this architecture has no such call
                    rules.add_rule(action, call, *conditions)

        add(COMPUTING)
        add(SUPERSEDED, action=seccomp.ERRNO(errno.ENOSYS))
        add("fsync fdatasync", action=seccomp.ERRNO(0))
        add("clone", Arg(0, MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
        add("kill tgkill", Arg(0, EQ, OWN_PID))
        add("prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))
        for command in FCNTLS:
            add("fcntl", Arg(1, EQ, command))
        for command in IOCTLS:
            add("ioctl", Arg(1, EQ, command))
        for call, flags in (("open", 1), ("openat", 2)):
            # Before its third version, Landlock lets a file opened for reading be truncated.
            changing = os.O_ACCMODE | os.O_TRUNC | (0 if may_write else os.O_CREAT)
            add(call, Arg(flags, MASKED_EQ, changing, os.O_RDONLY))
            for mode in (os.O_WRONLY, os.O_RDWR) if may_write else ():
                add(call, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
        if may_write:
            add(WRITING)
        with tempfile.TemporaryFile() as file:
            rules.export_bpf(file)
            file.seek(0)
            self._compiled = file.read()
        self._libc = ctypes.CDLL(None, use_errno=True)

    def apply(self) -> None:
        code = self._compiled.replace(struct.pack("I", OWN_PID), struct.pack("I", os.getpid()))
        program = ctypes.byref(_Program(len(code) // 8, code))
        for arguments in (
            (PR_SET_NO_NEW_PRIVS, 1, 0),
            (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program),
        ):
            if self._libc.prctl(*arguments, 0, 0):
                raise OSError(ctypes.get_errno(), "seccomp is not available")
