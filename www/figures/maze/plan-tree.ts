// The panel `tree`: the agent's next move, its possible outcomes, and the move that is planned after each.

import { type PlanNode, paintPlanTree } from "../../draw/plan-tree.js";
import type { DrawingSurface } from "../../draw/surface.js";
import type { MazePlanNode } from "../../engine/index.js";
import { formatLocation, getOutcomeId } from "./messages.js";

export interface MazeTreeView {
  tree: MazePlanNode[];
  sophisticated: boolean;
}

export function paintMazeTree(surface: DrawingSurface, { tree, sophisticated }: MazeTreeView): void {
  const { intl } = surface;
  const nodes = tree.map(
    ({ parent, payoff, signLeft, probability, place }): PlanNode => ({
      parent,
      outcome: intl.formatMessage("maze.tree.outcome", { outcome: getOutcomeId(payoff, signLeft) }),
      probability,
      move: place === null ? "" : formatLocation(intl, place),
    }),
  );
  paintPlanTree(surface, { nodes, isOpenLoop: !sophisticated });
}
