import os
from pathlib import Path
from typing import NamedTuple

import pytest

import mindstack as ms
from mindstack._cli import main


class Finished(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def library():
    return ms.Library()


@pytest.fixture
def mindstack(capsys):
    """Runs the command in this process."""

    def run(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return Finished(code, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def children_import_this_package(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(ms.__file__).parent.parent), prepend=os.pathsep)
