import gc
import os
import shutil
import tempfile

# Before numpy loads: threads only slow down arrays this small.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from grader.jobs import processes, threads
from grader.sandbox.launcher import Sandbox

# The keys of the catalogue's homework are worked out afresh, and not in the user's own cache.
CACHE = tempfile.TemporaryDirectory()
os.environ["XDG_CACHE_HOME"] = CACHE.name
gc.set_threshold(50_000)  # as the command does
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def sandbox():
    with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def shared_sandbox(sandbox, monkeypatch):
    """Grade classes in this process, in the tests' one sandbox. That spares each run a second."""
    monkeypatch.setattr(threads, "Sandbox", lambda private: sandbox)
    monkeypatch.setattr(threads.ThreadPool, "close", lambda pool: None)
    monkeypatch.setattr(
        processes, "local_pool", lambda private, *_: threads.ThreadPool(private, 2, False)
    )


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
