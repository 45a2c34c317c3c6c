// Set-ups that together show every view of every figure.

import { readFigures } from "../../scripts/build/figures.mjs";

/** The attributes of the views that a figure's default view and its view with all panels lack. */
const EXTRA_SETUPS = {
  car: [
    'agent="manual" panels="scene scores"',
    'compare="rxinfer" instruments at="30"',
    'agent="manual" panels="scene scores" inputs="0:pedal:-1;5:pedal:1" at="22"',
    'goal-name="ο μακρύς δρόμος προς την κορυφή του ψηλότερου λόφου" panels="scene position reach chain" at="3"',
    'fog at="0"',
    'fog at="30"',
    'fog learning="false" at="16"',
    'fog inputs="40:position:-0.5" at="70"',
    'fog hidden-camp at="30"',
    'panels="reach chain map" at="3"',
  ],
  bandit: [
    'counts="30,1000;45,1000"',
    'instruments reveal at="200"',
    'panels="race"',
    'agent="active" at="9"',
    'arm-names="Drug A, Placebo" trial-names="Patients" success-names="Recoveries" instruments at="300"',
    'look="plain" panels="buttons" at="1"',
  ],
  grid: ['instruments at="9" map="..G/S.H" goal-name="exit" pit-name="quicksand"'],
  maze: ['agent="manual"', 'instruments at="3"'],
  model: [
    'src="models/hint-task.json" steps="8" at="2" compare-parameters="win=2" estimate="win"',
    `src="models/hint-task.json" steps="8" at="0" panels="strip" grid='{"win":{"count":5},"learningRate":{"count":5}}'`,
    'src="models/hint-task.json" steps="4" at="0" panels="strip" estimate="win" fit-source="simulated" subject-count="5"',
    'src="models/false-alarm.json" agent="manual" instruments editing fitting fit-source="file"',
  ],
  perception: ["split"],
  slots: [
    'mode="play" inputs="0:machine:left;1:hint:true" at="1"',
    'mode="compare" at="20"',
    'mode="fit" at="20"',
    'mode="recovery"',
  ],
  springs: ['mode="energy"', 'mode="pinned"'],
};

/** Pairs of a figure's name and its attributes. */
export const FIGURE_SETUPS = (await readFigures()).flatMap(({ definition: { name, panels } }) =>
  ["", `panels="${Object.keys(panels).join(" ")}" at="2"`, ...(EXTRA_SETUPS[name] ?? [])].map((attributes) => [
    name,
    attributes,
  ]),
);
