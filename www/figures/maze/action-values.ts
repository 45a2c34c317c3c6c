// The panel `worths`: the utility and information gain of each next action.

import { getExtent } from "../../draw/geometry.js";
import type { DrawingSurface } from "../../draw/surface.js";
import { fitVariants } from "../../draw/truncate-text.js";
import { drawValueBars } from "../../draw/value-bars.js";
import type { MazeObservation, TMazeSettings } from "../../engine/index.js";
import { CENTER, CUE, LEFT, RIGHT } from "./layout.js";
import { formatLocation, formatShortLocation } from "./messages.js";

/** The maximum entropy of the binary hidden state bounds the information gain. */
const MAX_INFORMATION_GAIN_NATS = Math.LN2;
/** Up to this canvas height there is no title, and short names share a line with the bars. */
const MAX_COMPACT_HEIGHT_PX = 180;
const TITLE_STYLE = { bold: true, size: 14 };

export interface DecisionView {
  /** The observation of the step whose decision is displayed. */
  decision: MazeObservation;
  settings: TMazeSettings;
}

/** One bar for each action. The axis range is independent of `cueValidity`, so it is fixed while that slider moves. */
export function paintActionValues(surface: DrawingSurface, { decision, settings }: DecisionView): void {
  const { curiosity, sophisticated, depth, rewardPreference, lossPreference } = settings;
  const { prospects, next, byHand } = decision;
  const isCompact = surface.height <= MAX_COMPACT_HEIGHT_PX;
  const formatName = isCompact ? formatShortLocation : formatLocation;
  const options = [LEFT, RIGHT, CUE, CENTER].map((action) => ({
    name: formatName(surface.intl, action),
    utility: prospects[action].gets,
    informationGain: prospects[action].learns,
    isChosen: action === next && !byHand,
  }));
  // The utility of a tree depends on `cueValidity`, so its upper bound is included.
  const utilityBound = sophisticated ? depth * Math.max(0, rewardPreference, lossPreference) : 0;
  const [minUtility, maxUtility] = getExtent(-0.1, utilityBound, ...options.map(({ utility }) => utility));
  const height = Math.min(surface.height, 270);
  const top = (surface.height - height) / 2;
  const titleHeight = isCompact ? 0 : 22;
  if (titleHeight) {
    const titles = [
      surface.intl.formatMessage("maze.values.title"),
      surface.intl.formatMessage("maze.values.titleShort"),
    ];
    surface.drawText(fitVariants(surface, titles, surface.width - 16, TITLE_STYLE), 8, top + 9, "ink", TITLE_STYLE);
  }
  drawValueBars(
    surface,
    { options, range: [minUtility, maxUtility + MAX_INFORMATION_GAIN_NATS], includesInformationGain: curiosity },
    top + titleHeight,
    top + height,
  );
}
