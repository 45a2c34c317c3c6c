"""Seeded output, with the values of `tests/rust/snapshots.rs`, which the wasm build also gives.

The release workflow runs this file on each platform's wheel, so it needs only NumPy.
"""

import pytest

import freewheel


def test_bandit_output_matches():
    bandit = freewheel.Bandit()
    bandit.step(1000)
    observation = bandit.observe()
    assert (observation.pulls.tolist(), observation.clicks.tolist()) == ([36, 205, 759], [14, 114, 447])


def test_lane_output_matches():
    lane = freewheel.Lane()
    lane.step(300)
    observation = lane.observe()
    assert (observation.offset, observation.reading) == pytest.approx((-0.233334657463, -0.459219283523), abs=1e-9)


def test_maze_output_matches():
    maze, moves = freewheel.TMaze(curiosity=False, cue_validity=0.8), ""
    for _ in range(24):
        maze.step()
        moves += str(maze.observe().next)
    assert (moves, maze.observe().score) == ("033113220003220003120033", 6)


def test_grid_output_matches():
    grid = freewheel.GridWorld(slip=0.5)
    grid.step(1000)
    assert grid.routes().walk.tolist() == [8, 9, 10, 6, 6, 2, 3]
    assert freewheel.GridWorld.maze(5) == "....G/.XXX./...../.XXX./SX..."


def test_car_sensor_noise_matches():
    car = freewheel.MountainCar(sensor_noise=0.01)
    car.step(10)
    assert car.observe().reading - car.observe().position == pytest.approx(-0.013487000130116944, abs=1e-12)


def test_the_wheel_holds_the_script():
    assert "customElements" in freewheel.car().to_html()
