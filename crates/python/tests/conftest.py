import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def command():
    """Runs the `linefall` command: the one that LINEFALL names, or else the debug build."""
    program = os.environ.get("LINEFALL", ROOT / "target" / "debug" / "linefall")

    def run(*arguments, given=""):
        words = [program, *arguments]
        done = subprocess.run(words, input=given, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def simulate(command):
    return lambda scenario: json.loads(command("simulate", "-", given=json.dumps(scenario)))
