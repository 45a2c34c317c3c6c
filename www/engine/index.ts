// The JavaScript API of the simulations. It does not depend on the DOM.

export type * from "../generated/observations.js";
export type * from "../generated/settings.js";
export { Bandit } from "./bandit.js";
export { MountainCar } from "./car.js";
export { CarAgent, type CarAgentSettings } from "./car-agent.js";
export type { Declaration, Field, SimulationTypes, Value } from "./declaration.js";
export { DiscreteAgent } from "./discrete.js";
export type { DirichletCounts, DiscreteModel, ParameterValues } from "./discrete-model.js";
export { DiscreteWorld, type ModelSettingsUpdate } from "./discrete-world.js";
export * from "./experiment.js";
export { GridWorld } from "./grid.js";
export { ParkedCar } from "./guess.js";
export { Job } from "./job.js";
export { Lane } from "./lane.js";
export { init } from "./load.js";
export { TMaze } from "./maze.js";
export { Perception } from "./perception.js";
export {
  type History,
  type HistoryOptions,
  type Observation,
  type SavedRun,
  Simulation,
  type TimedInput,
} from "./simulation.js";
export { HintTask } from "./slots.js";
export { Springs } from "./springs.js";
export { newSeed, readValue } from "./values.js";
