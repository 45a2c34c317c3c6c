"""Value iteration on SciPy's sparse matrices. Matrix construction is not timed."""

import json
import statistics
import sys
import time

import numpy as np
from scipy import sparse

settings = json.load(sys.stdin)["settings"]
symbols = np.array([list(row) for row in settings["map"].split("/")])
is_floor = np.isin(symbols, [".", "S"])
state_count = is_floor.sum()
state_indices = np.cumsum(is_floor).reshape(is_floor.shape) - 1
rows, columns = np.nonzero(is_floor)
padded_symbols = np.pad(symbols, 1, constant_values="X")

direction_matrices, rewards = [], []
for row_step, column_step in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
    neighbors = padded_symbols[rows + 1 + row_step, columns + 1 + column_step]
    is_passable = neighbors != "X"
    is_nonterminal = (neighbors != "G").astype(float)
    direction_matrices.append(
        sparse.csr_array(
            (
                is_nonterminal,
                (
                    np.arange(state_count),
                    state_indices[rows + row_step * is_passable, columns + column_step * is_passable]
                    * (neighbors != "G"),
                ),
            ),
            shape=(state_count, state_count),
        )
    )
    rewards.append(np.where(neighbors == "G", 10.0, -0.1))


def apply_slip(by_direction, action):
    first_slip, second_slip = (2, 3) if action < 2 else (0, 1)
    return (1 - settings["slip"]) * by_direction[action] + settings["slip"] / 2 * (
        by_direction[first_slip] + by_direction[second_slip]
    )


transitions = settings["discount"] * sparse.vstack(
    [apply_slip(direction_matrices, action) for action in range(4)], format="csr"
)
expected_rewards = np.concatenate([apply_slip(rewards, action) for action in range(4)])


def run_value_iteration():
    start_time, values, residual = time.perf_counter(), np.zeros(state_count), np.inf
    while residual >= 1e-5:
        updated_values = (transitions @ values + expected_rewards).reshape(4, state_count).max(axis=0)
        values, residual = updated_values, np.abs(updated_values - values).max()
    return 1000 * (time.perf_counter() - start_time), values.sum() / symbols.size


runs = [run_value_iteration() for _ in range(3)]
print(json.dumps({"name": "SciPy", "milliseconds": statistics.median(run[0] for run in runs), "answer": runs[0][1]}))
