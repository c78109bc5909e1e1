from support import cases
from support.engine_driver import EngineDriver
from support.window_driver import WindowDriver


def test_engine(case):
    cases.play(case, EngineDriver(case))


def test_windows(case, program):
    program.stop_painting()
    cases.play(case, WindowDriver(program, case))
    program.paint_once()
