import type { DrawingSurface } from "../../../draw/surface.js";
import { truncateMiddle } from "../../../draw/truncate-text.js";
import { type ActionValue, drawValueBars } from "../../../draw/value-bars.js";
import type { CarObservation, PathTarget } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";

const PATH_TARGETS: PathTarget[] = ["camp", "left", "right", "rest"];
/** The axis ends at the first of these that contains all bars, so that its scale rarely changes. */
const AXIS_MAXIMA = [30, 100, 350, 1200];

export interface ActionValuesView {
  observation: CarObservation;
  includesInformationGain: boolean;
  /** Whether the selected path is hidden, so that the reader can predict it. */
  isChoiceHidden: boolean;
}

/** One row for each target, even one without a path, so that rows keep their positions between steps. */
export function getActionValues(
  { formatMessage }: Localizer,
  { observation, includesInformationGain, isChoiceHidden }: ActionValuesView,
): ActionValue[] {
  return PATH_TARGETS.map((target) => {
    const name = formatMessage("car.fog.option.name", { target });
    const option = observation.options.find((candidate) => candidate.name === target);
    if (!option) {
      const reason = target === "camp" && observation.knownCamp === null ? "unknownGoal" : "noPath";
      const unavailableReason = formatMessage(`car.fog.option.${reason}`);
      return { name, utility: 0, informationGain: 0, unavailableReason };
    }
    const informationGain = includesInformationGain ? option.informationGain : 0;
    return {
      name,
      utility: option.score - informationGain,
      informationGain,
      isChosen: target === observation.heading && !isChoiceHidden,
    };
  });
}

export function paintActionValues(surface: DrawingSurface, view: ActionValuesView): void {
  if (!view.observation.heading) {
    const note = surface.intl.formatMessage("car.fog.option.unavailable");
    surface.drawText(truncateMiddle(surface, note, surface.width - 16), 8, surface.height / 2);
    return;
  }
  const options = getActionValues(surface.intl, view);
  const requiredMax = Math.max(
    ...options.map(({ utility, informationGain }) => Math.max(utility + informationGain, -5 * utility)),
  );
  const high = AXIS_MAXIMA.find((axisMax) => axisMax >= requiredMax) ?? requiredMax;
  const low = Math.min(-high / 15, ...options.map(({ utility }) => utility));
  drawValueBars(surface, {
    options,
    range: [low, high],
    includesInformationGain: view.includesInformationGain,
    decimals: 1,
  });
}
