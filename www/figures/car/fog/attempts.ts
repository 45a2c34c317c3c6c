import { drawSpring } from "../../../draw/spring.js";
import type { DrawingSurface } from "../../../draw/surface.js";
import type { Attempt } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";

const MIN_COLUMN_WIDTH_PX = 112;
const MAX_COLUMN_WIDTH_PX = 280;
/** The part of a column that is reserved for the spring, if a short enough label exists. */
const MIN_SPRING_WIDTH_FRACTION = 0.25;
const COLUMN_GAP_PX = 12;
/** Lower bounds on the step count of a full-width bar, and on the error of a full-width spring. */
const MIN_FULL_SCALE_STEPS = 40;
const MIN_FULL_SCALE_ERROR = 0.08;

export interface AttemptsView {
  attempts: Attempt[];
}

/** Labels for the duration of an attempt, longest first. */
function getDurationLabels(
  { formatMessage, formatCount }: Localizer,
  attempt: Attempt,
  isInProgress: boolean,
): string[] {
  const { steps, parked, disturbed, hillChanged } = attempt;
  if (!parked && !isInProgress)
    return [formatMessage("car.attempt.failed", { steps }), formatMessage("car.attempt.failedShort"), "–"];
  const change = disturbed ? "during" : hillChanged ? "hill" : "none";
  return [
    formatMessage(parked ? "car.attempt.parked" : "car.attempt.inProgress", { steps, change }),
    formatMessage("car.attempt.steps", { steps }),
    formatCount(steps),
  ];
}

/** Labels for the summed prediction error of an attempt, longest first. */
const getErrorLabels = ({ formatMessage, formatFixed }: Localizer, { error }: Attempt): string[] =>
  (["error", "errorShort", "errorShortest"] as const).map((variant) =>
    formatMessage(`car.attempt.${variant}`, { error: formatFixed(error, 3) }),
  );

/** Paints a column for each recent attempt: a bar for its step count, and a spring for its total prediction error. */
export function paintAttempts(surface: DrawingSurface, { attempts }: AttemptsView): void {
  const { intl } = surface;
  const maxColumnCount = Math.max(1, Math.floor((surface.width + COLUMN_GAP_PX) / MIN_COLUMN_WIDTH_PX));
  const visibleAttempts = attempts.slice(-maxColumnCount);
  const columnSpacing = Math.min(MAX_COLUMN_WIDTH_PX, (surface.width + COLUMN_GAP_PX) / visibleAttempts.length);
  const width = columnSpacing - COLUMN_GAP_PX;
  const maxSteps = Math.max(MIN_FULL_SCALE_STEPS, ...visibleAttempts.map(({ steps }) => steps));
  const maxError = Math.max(MIN_FULL_SCALE_ERROR, ...visibleAttempts.map(({ error }) => error));
  const centerY = surface.height / 2;

  visibleAttempts.forEach((attempt, column) => {
    const { number, steps, parked, error } = attempt;
    const left = 1 + column * columnSpacing;
    const title = intl.formatMessage("car.attempt.title", { number });
    const availableWidth = width - surface.measureText(title, { bold: true }) - 6;
    const durationLabels = getDurationLabels(intl, attempt, attempt === attempts.at(-1));
    surface.drawText(title, left, centerY - 16, "ink", { bold: true });
    surface.drawText(surface.selectFittingText(durationLabels, availableWidth), left + width, centerY - 16, "muted", {
      align: "right",
    });
    surface.drawRect(left, centerY - 5, width, 6, "ink", { alpha: 0.08, isDecorative: true }, 3);
    surface.drawRect(left, centerY - 5, (width * steps) / maxSteps, 6, parked ? "goal" : "muted", {}, 3);

    const errorLabel = surface.selectFittingText(
      getErrorLabels(intl, attempt),
      (1 - MIN_SPRING_WIDTH_FRACTION) * width,
    );
    const springLength = (Math.max(0, width - surface.measureText(errorLabel) - 12) * error) / maxError;
    drawSpring(surface, [left + 3, centerY + 14], [left + 3 + springLength, centerY + 14], { radius: 4.5, turns: 6 });
    surface.drawText(errorLabel, left + width, centerY + 14, "error", { align: "right" });
  });
}
