"""What a result depends on, besides the work and the assignment."""

import hashlib
import platform
from functools import cache
from importlib import metadata

from grader.sandbox import limits
from grader.sandbox.launcher import package_folders

LIBRARIES = ("statgrade", "numpy", "scipy", "pandas", "scikit-learn", "statsmodels")


@cache
def environment() -> dict[str, str]:
    """`code` tells apart two states of statgrade that have one version number."""
    files = (file for folder in package_folders() for file in sorted(folder.rglob("*.py")))
    code = b"".join(file.read_bytes() for file in files).replace(b"\r\n", b"\n")
    return {name: metadata.version(name) for name in LIBRARIES} | {
        "code": hashlib.sha256(code).hexdigest()[:16],
        "python": platform.python_version(),
        "memory": f"{limits.MEMORY_BYTES // limits.MB} MB",
        "platform": platform.platform(),
    }


def differences(other: dict[str, str]) -> list[str]:
    """The platform is only recorded, since a cluster's machines may differ in it."""
    return [n for n, own in environment().items() if n != "platform" and own != other.get(n)]
