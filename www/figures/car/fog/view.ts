import type { Behavior } from "../../../engine/index.js";
import type { SceneView } from "../scene.js";
import type { TerrainBelief } from "./terrain-belief.js";

export interface FogSceneView extends SceneView {
  belief: TerrainBelief;
  /** The factor by which the prediction error is scaled for drawing. */
  magnification: number;
  isGoalVisible: boolean;
  showsCandidatePaths: boolean;
  /** Whether the selected path is hidden, so that the reader can predict it. */
  isChoiceHidden: boolean;
  /** The setting `curiosity`, which identifies the car if there are two. */
  isCurious?: boolean;
}

type Mark = "plan" | "error" | "flatBelief" | "possibleHills" | "learnedGround";

/** The marks that the summary of each behavior is about. Only these are labeled. */
const LABELED_MARKS: Record<Behavior, Mark[]> = {
  charging: ["flatBelief", "possibleHills"],
  approaching: ["plan"],
  gettingNearer: ["plan"],
  exploring: ["possibleHills"],
  fellShort: ["error"],
  overshot: ["error"],
  rolledBack: ["error", "flatBelief"],
  planningDetour: ["plan"],
  changedPlan: ["plan"],
  retreating: [],
  swinging: [],
  runningUp: [],
  holding: ["learnedGround"],
  resting: [],
  hillChanged: ["learnedGround"],
  hillChangeFelt: ["error"],
};
const DEFAULT_LABELED_MARKS: Mark[] = ["possibleHills"];

export const isLabeled = ({ observation: { behavior } }: SceneView, mark: Mark): boolean =>
  (behavior ? LABELED_MARKS[behavior] : DEFAULT_LABELED_MARKS).includes(mark);
