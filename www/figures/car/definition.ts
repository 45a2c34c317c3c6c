import {
  type CommonOptions,
  defineFigure,
  defineOptions,
  includesPanel,
  type OptionValues,
  type PanelSelection,
  PLAYBACK_OPTIONS,
} from "../../element/definition.js";
import type { ContextOf } from "../../element/figure-context.js";
import { MountainCar, type MountainCarSettings } from "../../engine/index.js";
import * as declarations from "../../generated/declarations.js";
import type { Values } from "../../player/values.js";
import { getGoalArguments } from "./goal-name.js";

const MORE_CONTROLS_IN_FOG =
  "agent horizon engineLimit friction sensorNoise speed lifted learning curiosity hiddenCamp seed hill";

const OPTIONS = defineOptions({
  ...PLAYBACK_OPTIONS,
  goalName: {
    kind: "text",
    default: "",
    meaning:
      "A name for the goal in place of “camp”, such as `summit` or `Berlin`. In English a name in lower case takes “the”. A named goal has no tent.",
  },
  compare: {
    kind: "choice",
    options: ["none", "active", "rxinfer", "naive"],
    default: "none",
    label: "Compare with",
    meaning: "A second driver, drawn as a ghost: `none`, `active`, `rxinfer` or `naive`.",
  },
  lifted: {
    kind: "flag",
    default: false,
    label: "Lift the fog",
    meaning: "In fog: whether the reader is shown the true hill and the camp. The car still sees neither.",
  },
  bestDrive: {
    kind: "text",
    default: "",
    meaning: "The inputs of the reader’s best drive, written as `inputs` is. The panel `scores` replays them.",
  },
  bestControllerRun: {
    kind: "text",
    default: "",
    meaning: "The inputs of a controller’s best run, written as `inputs` is. The panel `scores` replays them.",
  },
  controllerRow: {
    kind: "flag",
    default: false,
    meaning: "Whether the panel `scores` shows, with a row for a controller. Setting `controller` turns it on.",
  },
  scoresRevealed: {
    kind: "flag",
    default: false,
    meaning: "Whether the other drivers’ scores show before the reader has driven.",
  },
  beat: {
    kind: "number",
    whole: true,
    min: 0,
    max: 999,
    default: 0,
    meaning: "How many times “Next” has been pressed in the `chain` panel since the step began.",
  },
});

type CarValues = MountainCarSettings & OptionValues<typeof OPTIONS>;

function getDefaultLayout({ compare, fog, hiddenCamp }: CarValues): PanelSelection {
  const extraPanels = compare === "none" ? "" : " position";
  if (!fog) return { panels: `scene${extraPanels}`, sliders: "horizon engineLimit" };
  if (hiddenCamp) return { panels: `scene twin options${extraPanels}`, sliders: "lifted" };
  return { panels: `scene options attempts${extraPanels}`, sliders: "learning lifted" };
}

function getDependentDefaults(attributes: Partial<CarValues & CommonOptions & { inputs: string }>): Values {
  const needsFog = includesPanel(attributes, "twin", "options", "attempts");
  const { agent, inputs, fog = needsFog } = attributes;
  return {
    fog: needsFog,
    // In a manual run without inputs, the first pedal press starts playback.
    ...(agent === "manual" && !inputs && { autoplay: false }),
    ...(fog && { more: MORE_CONTROLS_IN_FOG }),
  };
}

export const car = defineFigure({
  name: "car",
  title: "A weak car that must swing to reach a camp on a hill",
  declaration: declarations.MountainCar,
  create: (settings) => new MountainCar(settings),
  undoableNames: ["hill", "goal", "start", "position"],
  panels: {
    scene: "The valley, with the car, its plan and the camp",
    twin: "In fog: a second car on the same hill, with the other setting of curiosity",
    options: "In fog: a bar for each path that the car weighed, of what it expects to get and to learn",
    attempts: "In fog: “Try again”, and the steps and the prediction errors of each try",
    hills: "Buttons for other hills",
    position: "Position over time, with the plan",
    force: "Engine force over time",
    error: "The prediction error over time, and beside it the plan’s cost",
    scores: "The steps and the energy of the reader’s best drive, their controller and the other drivers",
    reach: "Position against speed: all that the agent’s search reaches, the path that it finds, and the plan",
    chain: "The agent’s model as a chain of states, and the passes that improve its plan",
    map: "The outcome at each horizon and engine limit",
  },
  options: OPTIONS,
  getDefaultLayout,
  instruments: { panels: "scene position force error", sliders: "horizon engineLimit agent" },
  defaults: { more: "agent compare horizon engineLimit friction sensorNoise speed hurry seed hill" },
  getDependentDefaults,
  choiceLabels: {
    active: "Active inference",
    rxinfer: "RxInfer’s agent",
    naive: "Full throttle",
    manual: "You",
    none: "Nobody",
  },
  getMessageArguments: ({ goalName }) => getGoalArguments(goalName),
});

export type CarContext = ContextOf<typeof car>;
