import pytest
from accidents.instructor import Instructor


@pytest.fixture
def teach(tmp_path, monkeypatch, sandbox, shared_sandbox):
    monkeypatch.chdir(tmp_path)
    with Instructor(tmp_path, sandbox) as instructor:
        yield instructor
