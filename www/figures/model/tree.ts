// The panel `tree`: the plan of a closed-loop agent, from the move that it picks.

import { group } from "d3-array";
import { html, nothing } from "lit";
import { type PlanNode, paintPlanTree } from "../../draw/plan-tree.js";
import { createLayer } from "../../element/layer.js";
import type { Markup } from "../../element/widgets.js";
import type { PlanTree } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { memoize } from "../../player/memoize.js";
import type { ModelContext, WorldObservation } from "./definition.js";
import { formatJointAction, type LabeledModel, shortenLabel } from "./labels.js";
import { findRewardModality, listValuedOutcomes } from "./preferences.js";
import { formatModelProbability } from "./probability-format.js";

const MAX_SPOKEN_BRANCH_COUNT = 4;

type TreeNode = PlanTree["nodes"][number];

/** Names the outcomes in which `siblings` differ. Failing that, those that the agent values. */
function formatOutcomes(model: LabeledModel, { outcomes }: TreeNode, siblings: TreeNode[]): string {
  const modalities = [...outcomes.keys()];
  const candidates = [
    modalities.filter((modality) => siblings.some((sibling) => sibling.outcomes[modality] !== outcomes[modality])),
    modalities.filter((modality) => listValuedOutcomes(model, modality).includes(outcomes[modality])),
  ];
  const namedModalities = candidates.find(({ length }) => length) ?? [findRewardModality(model)];
  return namedModalities.map((modality) => model.modalities[modality].outcomes[outcomes[modality]]).join(" + ");
}

/** Labels the nodes. Descendants that only repeat a move without branching are omitted. */
function createPlanNodes(intl: Localizer, model: LabeledModel, { nodes }: PlanTree): PlanNode[] {
  const children = group(nodes, ({ parent }) => parent);
  const getChildren = (node: TreeNode): TreeNode[] => children.get(nodes.indexOf(node)) ?? [];
  const isRepetition = (node: TreeNode): boolean =>
    getChildren(node).every(
      (child) =>
        child.outcomeProbability > 1 - 1e-9 &&
        (!child.actions.length || String(child.actions) === String(node.actions)) &&
        isRepetition(child),
    );
  const planNodes: PlanNode[] = [];
  const addNode = (node: TreeNode, parent: number | null, siblings: TreeNode[]): void => {
    const index = planNodes.length;
    planNodes.push({
      parent,
      outcome: parent === null ? "" : formatOutcomes(model, node, siblings),
      probability: node.outcomeProbability,
      move: node.actions.length ? formatJointAction(intl, model, node.actions) : "",
    });
    if (parent === null || !isRepetition(node))
      for (const child of getChildren(node)) addNode(child, index, getChildren(node));
  };
  addNode(nodes[0], null, []);
  return planNodes;
}

function describePlan(intl: Localizer, nodes: PlanNode[]): string {
  const branches = nodes
    .filter(({ parent }) => parent === 0)
    .slice(0, MAX_SPOKEN_BRANCH_COUNT)
    .map(({ outcome, probability, move }) =>
      intl.formatMessage(move ? "model.tree.branch" : "model.tree.lastBranch", {
        outcome: shortenLabel(outcome),
        probability: formatModelProbability(intl, probability),
        move: shortenLabel(move),
      }),
    );
  return [intl.formatMessage("model.tree.root", { move: shortenLabel(nodes[0].move) }), ...branches].join(" ");
}

export class TreePanel {
  readonly #context: ModelContext;
  /** The engine has the tree of its current step only, and an animation still displays the previous step's. */
  readonly #trees = new WeakMap<WorldObservation, PlanTree | null>();
  readonly #getNodes = memoize(createPlanNodes);

  constructor(context: ModelContext) {
    this.#context = context;
  }

  render(model: LabeledModel, decision: WorldObservation): Markup {
    const { run, options, intl } = this.#context;
    if (!model.isSophisticated || !options.showsPanel("tree")) return nothing;
    if (!run.isStale && !this.#trees.has(run.observation)) this.#trees.set(run.observation, run.simulation.tree());
    const tree = this.#trees.get(decision) ?? this.#trees.get(run.observation);
    const nodes = tree && this.#getNodes(intl, model, tree);
    const panel =
      nodes &&
      this.#context.renderDynamicPanel("tree", describePlan(intl, nodes), [createLayer(paintPlanTree, { nodes })]);
    return html`<div class="plan-tree">${panel}</div>`;
  }
}
