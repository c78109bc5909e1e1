import builtins
import gc
import os
import sys
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = os.environ.get("WOUNDBOX_TEST_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = "en"
# Where Python is told to keep no bytecode, every worker and child process would compile anew.
if os.environ.pop("PYTHONDONTWRITEBYTECODE", ""):
    sys.pycache_prefix = str(Path(__file__).parents[1] / ".bytecode_cache")
    sys.dont_write_bytecode = False
    os.environ["PYTHONPYCACHEPREFIX"] = sys.pycache_prefix

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

usual_import = builtins.__import__
from support import cases, platforms  # noqa: E402

# As the program does: PySide's hook reads the source of every module that is imported.
builtins.__import__ = usual_import
platforms.find_fonts()
CASES = Path(__file__).parent / "cases"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    # On Python 3.14, Hypothesis cannot see the frozen object that keeps its generator alive.
    config.addinivalue_line("filterwarnings", "ignore:It looks like `register_random` was passed")


def pytest_collection_finish():
    gc.freeze()  # Or every full collection would walk all the tests and their modules.


def pytest_generate_tests(metafunc):
    if "case" in metafunc.fixturenames:
        given = metafunc.config.getoption("--cases")
        folders = [Path(given)] if given else [CASES / name for name in ("rules", "table", "games")]
        found = [case for folder in folders for case in cases.load(folder)]
        if not found:
            raise pytest.UsageError(f"there are no rule cases in {folders[0]}")
        metafunc.parametrize("case", found, ids=[case["name"] for case in found])


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may reach the real settings or sheets."""
    monkeypatch.setenv("WOUNDBOX_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def program(qapp, qtbot, home):
    from support.program import Program

    qapp.setQuitOnLastWindowClosed(False)
    running = Program(home)
    yield running
    running.stop()
