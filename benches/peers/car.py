"""The car's planning problem in CasADi with Fatrop: compiled and warm-started. Only the solver is timed."""

import json
import statistics
import sys

import casadi as ca
import numpy as np

HORIZON, ENGINE_LIMIT, FRICTION, GOAL, GOAL_VARIANCE = 50, 0.04, 0.1, 0.5, 2e-4
steps = json.load(sys.stdin)["steps"]

state, force = ca.SX.sym("state", 2), ca.SX.sym("force")
x, radicand = state[0], 1 + 5 * state[0] ** 2
gravity = -0.05 * ca.if_else(x < 0, 2 * x + 1, radicand**-0.5 + x**2 * radicand**-1.5 + x**4 / 16)
velocity = (1 - FRICTION) * state[1] + gravity + force
step_dynamics = ca.Function("step_dynamics", [state, force], [ca.vertcat(x + velocity, velocity)])

initial_state, goal_mask = ca.SX.sym("initial_state", 2), ca.SX.sym("goal_mask", HORIZON)
states = [ca.SX.sym(f"s{k}", 2) for k in range(HORIZON + 1)]
variables, constraints, cost = [], [], 0
for k in range(HORIZON):
    control = ca.SX.sym(f"u{k}")
    variables += [states[k], control]
    constraints += [states[k + 1] - step_dynamics(states[k], control)] + ([states[0] - initial_state] if k == 0 else [])
    squared_distance = ca.sumsqr(states[k + 1] - ca.DM([GOAL, 0]))
    cost += control**2 / (2 * ENGINE_LIMIT**2) + goal_mask[k] * squared_distance / (2 * GOAL_VARIANCE)

constraints = ca.vertcat(*constraints)
problem = {
    "x": ca.vertcat(*variables, states[-1]),
    "p": ca.vertcat(initial_state, goal_mask),
    "f": cost,
    "g": constraints,
}
solver = ca.nlpsol(
    "solver",
    "fatrop",
    problem,
    {
        "structure_detection": "auto",
        "equality": [True] * constraints.numel(),
        "print_time": False,
        "record_time": True,
        "jit": True,
        "compiler": "shell",
        "jit_options": {"flags": ["-O2"]},
        "fatrop": {"print_level": 0, "mu_init": 1e-3, "tol": 1e-4},
    },
)
upper_bounds = np.array([np.inf, np.inf, ENGINE_LIMIT] * HORIZON + [np.inf, np.inf])


def run_episode():
    current_state, solver_seconds = np.array([-0.5, 0.0]), 0.0
    warm_start = np.array([-0.5, 0.0, 0.0] * HORIZON + [-0.5, 0.0])
    for step in range(steps):
        active_goals = np.arange(1, HORIZON + 1) >= HORIZON - step
        plan = (
            solver(
                x0=warm_start,
                p=np.concatenate([current_state, active_goals]),
                lbx=-upper_bounds,
                ubx=upper_bounds,
                lbg=0,
                ubg=0,
            )["x"]
            .full()
            .ravel()
        )
        solver_seconds += solver.stats()["t_wall_total"]
        current_state = step_dynamics(current_state, plan[2]).full().ravel()
        warm_start = np.concatenate([plan[3:], plan[-3:]])
    return 1000 * solver_seconds, current_state[0]


runs = [run_episode() for _ in range(7)]
print(json.dumps({"name": "Fatrop", "milliseconds": statistics.median(run[0] for run in runs), "answer": runs[0][1]}))
