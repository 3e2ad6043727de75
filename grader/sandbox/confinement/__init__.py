"""Confinement on Linux, prepared once in the fork server and applied in each child."""

import contextlib
import ctypes
import os
import resource
import signal

from grader.sandbox import limits

NOBODY = 65534
PR_SET_PDEATHSIG = 1


class Confinement:
    """The strongest that this machine offers. `obstacle` says why there is none."""

    def __init__(self, private: list[str], shared: list[str], scratch_root: str) -> None:
        self.name, self.obstacle = "none", ""
        self._server = os.getpid()
        self._libc = ctypes.CDLL(None, use_errno=True)
        try:
            from grader.sandbox.confinement import landlock, seccomp
        except (ImportError, RuntimeError, OSError):
            self.obstacle = "libseccomp is not installed (the package is libseccomp2 on Debian)"
            return
        if landlock.available():
            self._files = landlock.FileRules(private, shared, scratch_root)
            self.name = "landlock+seccomp"
        elif os.geteuid() == 0:
            self.name = "user+seccomp"
        else:
            self.obstacle = "this kernel has no Landlock, and only root can switch to another user"
            return
        # Without Landlock, nothing ties writing to the scratch folder, so there is none at all.
        self._filter = seccomp.Filter(may_write=self.name == "landlock+seccomp")

    def apply(self, scratch: str) -> None:
        """Confine this process for good. It must not have started a thread."""
        with open("/proc/self/statm", "rb", buffering=0) as sizes:
            in_use = int(sizes.read().split()[0]) * resource.getpagesize()
        for limit, value in [
            (resource.RLIMIT_AS, in_use + limits.MEMORY_BYTES),
            (resource.RLIMIT_FSIZE, limits.FILE_BYTES),
            (resource.RLIMIT_NOFILE, limits.OPEN_FILES),
            (resource.RLIMIT_CPU, limits.CPU_BACKSTOP_SECONDS),
            (resource.RLIMIT_CORE, 0),
        ]:
            with contextlib.suppress(ValueError):  # the limit is lower already
                resource.setrlimit(limit, (value, value))
        if self.name == "landlock+seccomp":
            self._files.apply(scratch)
        elif self.name == "user+seccomp":
            os.setgroups([])
            os.setgid(NOBODY)
            os.setuid(NOBODY)
        # A change of user clears this setting, so it comes after.
        self._libc.prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        if os.getppid() != self._server:  # it died before that, so no signal will come
            os._exit(0)
        if self.name != "none":
            self._filter.apply()
