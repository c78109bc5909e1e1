from support import cases
from support.engine_driver import EngineDriver
from support.game_drivers import GameEngineDriver, GameWindowDriver
from support.window_driver import WindowDriver


def test_engine(case):
    driver = GameEngineDriver if cases.is_of_a_game(case) else EngineDriver
    cases.play(case, driver(case))


def test_windows(case, program):
    program.stop_painting()
    driver = GameWindowDriver if cases.is_of_a_game(case) else WindowDriver
    cases.play(case, driver(program, case))
    program.paint_once()
