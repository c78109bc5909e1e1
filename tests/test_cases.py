from support import cases
from support.engine_driver import EngineDriver


def test_engine(case):
    cases.play(case, EngineDriver(case))
