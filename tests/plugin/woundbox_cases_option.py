"""`pytest --cases DIR` plays the rule cases in DIR, and runs nothing else.

This cannot live in a conftest.py: pytest takes DIR for a place to look for tests, and so finds
neither the project's conftest.py nor its settings when DIR is outside the project.
"""

from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
SETTINGS = PROJECT / "pyproject.toml"
CASE_TESTS = str(PROJECT / "tests" / "test_cases.py")


def pytest_addoption(parser):
    parser.addoption("--cases", metavar="DIR", help="play the rule cases in DIR, and nothing else")


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    given = config.invocation_params.args
    if config.getoption("--cases") and CASE_TESTS not in given:
        return pytest.main(["-c", str(SETTINGS), CASE_TESTS, *given])
    return None


@pytest.hookimpl(optionalhook=True, tryfirst=True)  # Or xdist may answer first.
def pytest_xdist_auto_num_workers(config):
    """Two processes for the whole suite. Part of it is quicker, and easier to watch, in one."""
    chosen = config.getoption("--cases") or config.option.keyword or config.option.file_or_dir
    return 0 if chosen else 2
