"""Tuning the interpreter and the heap for a program with many windows."""

import contextlib
import gc
import sys


def prepare_interpreter() -> None:
    # While the saving thread runs, a click would wait 5 ms for the lock at each call into Qt.
    sys.setswitchinterval(0.0001)
    # What is loaded by now stays for good, so no collection need walk it again.
    gc.freeze()
    gc.enable()


def give_back() -> None:
    """Return the memory of closed windows to the system, which glibc would not do."""
    gc.collect()
    if sys.platform == "linux":
        import ctypes

        with contextlib.suppress(AttributeError):  # The C library may not be glibc.
            ctypes.CDLL(None).malloc_trim(0)
