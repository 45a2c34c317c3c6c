import { GridWorld, type GridWorldSettings } from "../../engine/index.js";

const BASE_SETTINGS = {
  discount: 0.9,
  slip: 0,
  stepReward: -0.1,
  goalReward: 10,
  pitReward: -10,
  order: "rows",
} as const;
const FROZEN_LAKE_SETTINGS = {
  ...BASE_SETTINGS,
  discount: 0.99,
  slip: 2 / 3,
  stepReward: 0,
  goalReward: 1,
  pitReward: 0,
};

export const PRESET_NAMES = ["small", "russellNorvig", "frozenLake4", "frozenLake8", "largeMaze"] as const;
export type PresetName = (typeof PRESET_NAMES)[number];
type Presets = Record<PresetName, Partial<GridWorldSettings>>;

/** The FrozenLake maps are Gymnasium's; the 4×3 world is from Russell and Norvig's textbook. */
export const createPresets = (): Presets => ({
  small: { ...BASE_SETTINGS, map: "...G/.X../S..." },
  russellNorvig: {
    ...FROZEN_LAKE_SETTINGS,
    map: "...G/.X.H/S...",
    discount: 1,
    slip: 0.2,
    stepReward: -0.04,
    pitReward: -1,
  },
  frozenLake4: { ...FROZEN_LAKE_SETTINGS, map: "S.../.H.H/...H/H..G" },
  frozenLake8: {
    ...FROZEN_LAKE_SETTINGS,
    map: "S......./......../...H..../.....H../...H..../.HH...H./.H..H.H./...H...G",
  },
  largeMaze: { ...BASE_SETTINGS, map: GridWorld.maze(41), discount: 0.99 },
});

/** The settings that define an environment's dynamics and rewards. The discount and the sweep order belong to the solver. */
const ENVIRONMENT_PARAMETERS = ["slip", "stepReward", "goalReward", "pitReward"] as const;
/** 1 − 1/3 and 2/3 differ in the last bit. */
const PARAMETER_TOLERANCE = 1e-9;

/** The name of the preset whose map, slip and rewards all equal those of `settings`, whose map must be canonical. */
export function findPresetName(presets: Presets, settings: GridWorldSettings): PresetName | undefined {
  const isMatch = (preset: Partial<GridWorldSettings>): boolean =>
    preset.map === settings.map &&
    ENVIRONMENT_PARAMETERS.every((name) => Math.abs(Number(preset[name]) - settings[name]) < PARAMETER_TOLERANCE);
  return PRESET_NAMES.find((name) => isMatch(presets[name]));
}
