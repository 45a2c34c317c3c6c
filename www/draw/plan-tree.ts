// A plan as a tree, from left to right: a move, each outcome with its probability, and the move that follows it.

import { groups, max, mean, sum } from "d3-array";
import { drawLabelRow, type Label } from "./label-layout.js";
import type { DrawingSurface } from "./surface.js";
import { truncateMiddle } from "./truncate-text.js";

const HEADING_HEIGHT_PX = 22;
/** A row holds an outcome above its edge, and the probability below. */
const [MIN_ROW_HEIGHT_PX, MAX_ROW_HEIGHT_PX] = [38, 76];
const MOVE_PADDING_PX = 9;
/** The width in which edges fan out, before their labels. */
const FAN_WIDTH_PX = 26;
const ARROWHEAD_WIDTH_PX = 12;
/** The maximum width that is added to each level's edges, to fill the canvas. */
const MAX_STRETCH_PX = 110;
const MARGIN_PX = 8;
/** The larger font needs rows of this height, and this much width to spare. */
const [LARGE_FONT_ROW_HEIGHT_PX, LARGE_FONT_SPARE_WIDTH_PX] = [48, 20];
/** Omitted outcomes get a row from this total probability, which rounds to 1%. */
const MIN_OMITTED_PROBABILITY = 0.005;

export interface PlanNode {
  /** The index of the parent in `nodes`, or null at the root. */
  parent: number | null;
  /** What is observed after the parent's move. Ignored at the root. */
  outcome: string;
  /** The probability of `outcome`, given the parent's move. Siblings may sum to less than 1. Ignored at the root. */
  probability: number;
  /** The move that is planned here, or "" at the horizon. */
  move: string;
}

export interface PlanTreeView {
  /** The root is first. Nodes that do not fit are omitted, the deepest and least probable first. */
  nodes: readonly PlanNode[];
  /** Whether the moves after the first were chosen in advance, and not for each outcome. */
  isOpenLoop?: boolean;
}

interface Branch extends Omit<PlanNode, "parent"> {
  depth: number;
  children: Branch[];
}

/** The widths of one level: the edges that lead to its moves, and the moves. */
interface Column {
  edgeWidth: number;
  moveWidth: number;
}

const listBranches = (branch: Branch): Branch[] => [branch, ...branch.children.flatMap(listBranches)];
const listLeaves = (root: Branch): Branch[] => listBranches(root).filter(({ children }) => !children.length);

/** The subtree of `nodes` that has at most `maxDepth` levels of outcomes and `maxRows` leaves. */
function pruneTree(nodes: readonly PlanNode[], maxDepth: number, maxRows: number, omittedLabel: string): Branch {
  const root: Branch = { ...nodes[0], depth: 0, children: [] };
  const queue = [{ branch: root, index: 0, pathProbability: 1 }];
  let rowCount = 1;
  for (let entry = queue.shift(); entry && entry.branch.depth < maxDepth; entry = queue.shift()) {
    const { branch, index, pathProbability } = entry;
    const children = [...nodes.keys()].filter((child) => nodes[child].parent === index);
    const getOmittedProbability = (shown: number[]): number => 1 - sum(shown, (child) => nodes[child].probability);
    const availableRows = maxRows - rowCount + 1;
    const requiredRows = children.length + Number(getOmittedProbability(children) >= MIN_OMITTED_PROBABILITY);
    const mostProbable = children
      .toSorted((a, b) => nodes[b].probability - nodes[a].probability)
      .slice(0, requiredRows > availableRows ? availableRows - 1 : undefined);
    if (!mostProbable.length) continue;
    const depth = branch.depth + 1;
    // The order of `nodes` is kept, so that rows do not swap while a slider moves.
    for (const child of children.filter((candidate) => mostProbable.includes(candidate))) {
      const childBranch = { ...nodes[child], depth, children: [] };
      branch.children.push(childBranch);
      queue.push({ branch: childBranch, index: child, pathProbability: pathProbability * childBranch.probability });
    }
    const probability = getOmittedProbability(mostProbable);
    if (probability >= MIN_OMITTED_PROBABILITY)
      branch.children.push({ outcome: omittedLabel, probability, move: "", depth, children: [] });
    rowCount += branch.children.length - 1;
    queue.sort((a, b) => a.branch.depth - b.branch.depth || b.pathProbability - a.pathProbability);
  }
  return root;
}

/** The widths at which no label of `root` is truncated. */
function measureColumns(surface: DrawingSurface, root: Branch, size: number): Column[] {
  return groups(listBranches(root), ({ depth }) => depth).map(([depth, branches]) => {
    const outcomeWidth = max(branches, ({ outcome }) => surface.measureText(outcome, { size })) ?? 0;
    const moveWidth = max(branches, ({ move }) => surface.measureText(move, { size, bold: true })) ?? 0;
    return {
      edgeWidth: depth && FAN_WIDTH_PX + Math.max(36, outcomeWidth) + ARROWHEAD_WIDTH_PX,
      moveWidth: moveWidth && moveWidth + 2 * MOVE_PADDING_PX,
    };
  });
}

const getTotalWidth = (columns: Column[]): number => sum(columns, ({ edgeWidth, moveWidth }) => edgeWidth + moveWidth);

/** The deepest tree that fits the canvas. If even one level is too wide, its columns are narrowed. */
function fitTree(
  surface: DrawingSurface,
  nodes: readonly PlanNode[],
): { root: Branch; columns: Column[]; size: number } {
  const availableWidth = surface.width - 2 * MARGIN_PX;
  const maxRows = Math.max(2, Math.floor((surface.height - HEADING_HEIGHT_PX) / MIN_ROW_HEIGHT_PX));
  const omittedLabel = surface.intl.formatMessage("common.tree.omitted");
  const createCandidate = (maxDepth: number, size: number) => {
    const root = pruneTree(nodes, maxDepth, maxRows, omittedLabel);
    return { root, columns: measureColumns(surface, root, size), size };
  };
  let tree = createCandidate(1, 12);
  for (let depth = 2; ; depth++) {
    const deeper = createCandidate(depth, 12);
    if (deeper.columns.length <= depth || getTotalWidth(deeper.columns) > availableWidth) break;
    tree = deeper;
  }
  const larger = createCandidate(Math.max(1, tree.columns.length - 1), 14);
  const hasTallRows = listLeaves(larger.root).length * LARGE_FONT_ROW_HEIGHT_PX <= surface.height - HEADING_HEIGHT_PX;
  if (hasTallRows && getTotalWidth(larger.columns) + LARGE_FONT_SPARE_WIDTH_PX <= availableWidth) tree = larger;

  const spareWidth = availableWidth - getTotalWidth(tree.columns);
  const scale = Math.min(1, availableWidth / getTotalWidth(tree.columns));
  const stretch = Math.max(0, Math.min(MAX_STRETCH_PX, spareWidth / (tree.columns.length - 1 || 1)));
  const columns = tree.columns.map(({ edgeWidth, moveWidth }) => ({
    edgeWidth: edgeWidth && scale * edgeWidth + stretch,
    moveWidth: scale * moveWidth,
  }));
  return { ...tree, columns };
}

/** Draws the edge from `(left, parentY)` to `(left + width, y)`. Its thickness increases with the probability. */
function drawEdge(
  surface: DrawingSurface,
  { outcome, probability, move }: Branch,
  { left, width, parentY, y, size }: Record<"left" | "width" | "parentY" | "y" | "size", number>,
  fanWidth: number,
): void {
  const [labelLeft, right, bendX] = [left + fanWidth, left + width, left + fanWidth / 2];
  const path = `M${left} ${parentY}C${bendX} ${parentY} ${bendX} ${y} ${labelLeft} ${y}H${right - 9}`;
  surface.drawShape(path, "belief", { width: 1 + 4 * probability, alpha: 0.45 });
  if (move) surface.drawShape(`M${right - 11} ${y - 5}l9 5-9 5z`, "belief");
  const text = truncateMiddle(surface, outcome, right - labelLeft - ARROWHEAD_WIDTH_PX + 4, { size });
  surface.drawText(text, labelLeft, y - size + 1, "ink", { size });
  surface.drawText(surface.intl.formatPercent(probability), labelLeft, y + size - 1, "belief", { size, bold: true });
}

/** Draws a move in a pill, which is bolder at the root. */
function drawMove(
  surface: DrawingSurface,
  { move, depth }: Branch,
  { left, width, y, size }: Record<"left" | "width" | "y" | "size", number>,
): void {
  const height = size + 13;
  const textStyle = { size, bold: true, align: "center" } as const;
  surface.drawRect(left, y - height / 2, width, height, "action", { alpha: depth ? 0.08 : 0.16 }, height / 2);
  surface.drawRect(left, y - height / 2, width, height, "action", { width: depth ? 1.2 : 2 }, height / 2);
  const text = truncateMiddle(surface, move, width - MOVE_PADDING_PX, textStyle);
  surface.drawText(text, left + width / 2, y + 0.5, "action", textStyle);
}

export function paintPlanTree(surface: DrawingSurface, { nodes, isOpenLoop = false }: PlanTreeView): void {
  if (!nodes.length) return;
  const { formatMessage } = surface.intl;
  const { root, columns, size } = fitTree(surface, nodes);
  const leaves = listLeaves(root);
  const rowHeight = Math.min(MAX_ROW_HEIGHT_PX, (surface.height - HEADING_HEIGHT_PX) / leaves.length);
  const top = (surface.height - HEADING_HEIGHT_PX - rowHeight * leaves.length) / 2;
  const treeLeft = (surface.width - getTotalWidth(columns)) / 2;
  const getY = (branch: Branch): number =>
    mean(branch.children, getY) ?? top + HEADING_HEIGHT_PX + rowHeight * (leaves.indexOf(branch) + 0.5);
  const naturalColumns = measureColumns(surface, root, size);
  const getFanWidth = (depth: number): number =>
    FAN_WIDTH_PX + Math.max(0, columns[depth].edgeWidth - naturalColumns[depth].edgeWidth) * 0.6;

  function drawBranch(branch: Branch, left: number, parentY: number): void {
    const { edgeWidth, moveWidth } = columns[branch.depth];
    const y = getY(branch);
    if (branch.depth)
      drawEdge(surface, branch, { left, width: edgeWidth, parentY, y, size }, getFanWidth(branch.depth));
    for (const child of branch.children) drawBranch(child, left + edgeWidth + moveWidth + 2, y);
    if (branch.move) drawMove(surface, branch, { left: left + edgeWidth, width: moveWidth, y, size });
  }
  drawBranch(root, treeLeft, 0);

  const [first, second] = columns;
  if (!second) return;
  const edgeLeft = treeLeft + first.moveWidth;
  const headings: [text: string, x: number][] = [
    [formatMessage("common.tree.move"), treeLeft + first.moveWidth / 2],
    [formatMessage("common.tree.outcome"), edgeLeft + (getFanWidth(1) + second.edgeWidth - ARROWHEAD_WIDTH_PX) / 2],
    [formatMessage("common.tree.nextMove", { isOpenLoop }), edgeLeft + second.edgeWidth + second.moveWidth / 2],
  ];
  const labels = headings.slice(0, second.moveWidth ? 3 : 2).map(([text, x]): Label => ({ text, x, color: "muted" }));
  drawLabelRow(surface, labels, top + 10);
}
