// Plays the hint task by a rule, as a reader would.

const getOtherMachine = (machine) => (machine === "left" ? "right" : "left");

/** Each maps the previous trial, if any, to "hint" or to the machine to play at once. */
export const STRATEGIES = {
  alwaysAsks: () => "hint",
  switches: (trial) => (!trial ? "left" : trial.coins > 0 ? trial.machine : getOtherMachine(trial.machine)),
  neverSwitches: () => "left",
  alternates: (trial) => getOtherMachine(trial?.machine),
};

/** Resets `task`, plays `trialCount` trials by `strategy`, and follows every hint. Returns `task`. */
export function playStrategy(task, strategy, trialCount = task.observe().trialCount) {
  task.reset();
  for (let trial = 0; trial < trialCount; trial++) {
    const choice = strategy(task.observe().subject.trials.at(-1));
    if (choice === "hint") task.act({ hint: true });
    task.act({ machine: task.observe().openHint ?? choice });
    task.step();
  }
  return task;
}

/** Converts a game to a log of the model `hint-task`, by the model's labels. */
export function toLog({ labels }, { trials }) {
  const [hints, payoffs, choices] = labels.senses.map(({ outcomes }) => outcomes);
  const encodeTrial = ({ hint, machine, coins }) => {
    const moves = hint ? ["hint", machine] : [machine ?? "start", "start"];
    const encodeOutcomes = (move) => [
      hints.indexOf(move === "hint" ? hint : "none"),
      payoffs.indexOf(move === machine ? (coins > 0 ? "win" : "loss") : "none"),
      choices.indexOf(move),
    ];
    return {
      outcomes: ["start", ...moves].map(encodeOutcomes),
      actions: moves.map((move) => [0, choices.indexOf(move)]),
    };
  };
  return { trials: trials.map(encodeTrial) };
}
