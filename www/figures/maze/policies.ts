// The panel `choices`: the best policy that starts with each action, with its terms and probability.

import { clamp, createScale, getExtent, type Scale } from "../../draw/geometry.js";
import type { DrawingSurface } from "../../draw/surface.js";
import { fitVariants } from "../../draw/truncate-text.js";
import type { MazeActionValue, TMazeSettings } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import type { DecisionView } from "./action-values.js";
import { formatShortLocation } from "./messages.js";

const BOLD_STYLE = { bold: true };
const HEADER_HEIGHT_PX = 40;
const MIN_POLICY_LABEL_WIDTH_PX = 108;
const PROBABILITY_WIDTH_PX = 46;
/** The width to the right of the bars for their numbers. */
const VALUE_LABEL_WIDTH_PX = 78;

/** The policy's actions from index 1 to `maxLength` − 1. Those past the end of the trial are in parentheses. */
function formatLaterActions(intl: Localizer, { policy, inTrial }: MazeActionValue, maxLength: number): string {
  const labels = policy.map((action, index) =>
    index < inTrial ? `, ${formatShortLocation(intl, action)}` : `, (${formatShortLocation(intl, action)})`,
  );
  return `${labels.slice(1, maxLength).join("")}${policy.length > maxLength ? "…" : ""}`;
}

/** Draws each term as the next action's part, which the panel `worths` shows too, plus the later actions' part. */
function drawTermBars(
  surface: DrawingSurface,
  actionValue: MazeActionValue,
  curiosity: boolean,
  x: Scale,
  y: number,
  thickness: number,
): void {
  const { utility, informationGain, gets, learns, policy } = actionValue;
  const { formatMessage, formatFixed } = surface.intl;
  const terms = [
    { total: utility, immediate: gets, color: "goal", isEnabled: true },
    { total: informationGain, immediate: learns, color: "belief", isEnabled: curiosity },
  ] as const;
  terms.forEach(({ total, immediate, color, isEnabled }, index) => {
    const centerY = y + (index - 0.5) * Math.max(14, thickness + 2);
    const top = centerY - thickness / 2;
    surface.drawRect(x(0), top, x(total) - x(0) || 1, thickness, color, { alpha: isEnabled ? 0.4 : 0.25 });
    if (isEnabled) surface.drawRect(x(0), top, x(immediate) - x(0), thickness, color);
    const decimalCount = Math.abs(total) < 10 ? 2 : 0;
    const [immediateText, laterText] = [immediate, total - immediate].map((value) => formatFixed(value, decimalCount));
    const sumText = `${immediateText} ${laterText.startsWith("−") ? `− ${laterText.slice(1)}` : `+ ${laterText}`}`;
    const labelX = x(Math.max(0, total, immediate)) + 4;
    surface.drawText(isEnabled && policy.length > 1 ? sumText : formatFixed(total), labelX, centerY, color);
  });
  const value = formatFixed(actionValue.expectedFreeEnergy);
  surface.drawText(formatMessage("maze.policies.expectedFreeEnergy", { value }), 6, y + 8);
}

function drawHeader(surface: DrawingSurface, { depth, curiosity, sophisticated }: TMazeSettings): void {
  const { formatMessage } = surface.intl;
  const titles =
    depth > 1
      ? [
          formatMessage(sophisticated ? "maze.policies.titleTree" : "maze.policies.title"),
          formatMessage("maze.policies.titleShort"),
        ]
      : [formatMessage("maze.policies.titleOneMove")];
  surface.drawText(fitVariants(surface, titles, surface.width - 2, BOLD_STYLE), 0, 9, "ink", BOLD_STYLE);
  const [utility, probability] = [formatMessage("maze.policies.utility"), formatMessage("maze.policies.probability")];
  const gainLeft = surface.measureText(utility, BOLD_STYLE) + 10;
  const gainWidth = surface.width - gainLeft - surface.measureText(probability, BOLD_STYLE) - 8;
  const gainLabels = [
    formatMessage("maze.policies.informationGain", { isIncluded: curiosity }),
    formatMessage("maze.policies.informationGainShort", { isIncluded: curiosity }),
  ];
  surface.drawText(utility, 0, 28, "goal", BOLD_STYLE);
  const gainLabel = fitVariants(surface, gainLabels, gainWidth, BOLD_STYLE);
  surface.drawText(gainLabel, gainLeft, 28, curiosity ? "belief" : "muted", BOLD_STYLE);
  surface.drawText(probability, surface.width, 28, "action", { ...BOLD_STYLE, align: "right" });
}

export function paintPolicies(surface: DrawingSurface, { decision, settings }: DecisionView): void {
  const { width, height, intl } = surface;
  const { prospects: actionValues, next, byHand } = decision;
  const exceedsTrial = actionValues.some(({ policy, inTrial }) => inTrial < policy.length);
  const rowHeight = (height - HEADER_HEIGHT_PX - 14) / actionValues.length;
  const labelWidth = MIN_POLICY_LABEL_WIDTH_PX + (width > 420 ? 44 : 0);
  const values = actionValues.flatMap(({ utility, informationGain, gets }) => [utility, informationGain, gets]);
  const x = createScale(getExtent(0, 1.5, ...values), [
    labelWidth,
    width - PROBABILITY_WIDTH_PX - VALUE_LABEL_WIDTH_PX,
  ]);

  drawHeader(surface, settings);
  if (exceedsTrial) {
    const notes = [
      intl.formatMessage("maze.policies.pastTrialEnd"),
      intl.formatMessage("maze.policies.pastTrialEndShort"),
    ];
    surface.drawText(fitVariants(surface, notes, width - 8), 6, height - 6);
  }

  actionValues.forEach((actionValue, action) => {
    const y = HEADER_HEIGHT_PX + rowHeight * (action + 0.5);
    const isChosen = action === next && !byHand;
    if (isChosen) surface.drawRect(1, y - rowHeight / 2 + 1, width - 2, rowHeight - 2, "action", { width: 1.5 }, 6);
    const name = formatShortLocation(intl, action);
    surface.drawText(name, 6, y - 7, isChosen ? "action" : "ink", BOLD_STYLE);
    const suffixX = 6 + surface.measureText(name, BOLD_STYLE);
    const suffixes = [3, 2].map((maxLength) => formatLaterActions(intl, actionValue, maxLength));
    surface.drawText(surface.selectFittingText([...suffixes, "…"], labelWidth - suffixX), suffixX, y - 7);
    drawTermBars(surface, actionValue, settings.curiosity, x, y, clamp(rowHeight / 2 - 5, 8, 13));
    surface.drawText(intl.formatPercent(actionValue.probability), width - 7, y, "action", {
      align: "right",
      bold: isChosen,
    });
  });
}
