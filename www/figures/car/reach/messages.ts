import type { OutcomeReport, ReachableSet } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";
import { isParkedOutcome } from "../messages.js";

/** The sentences on the search, and on the plan that was optimized from its path. */
function describeSearch({ formatMessage }: Localizer, reachableSet: ReachableSet, horizon: number): string[] {
  const { finding, rings, way, exhausted, arrives } = reachableSet;
  const steps = way.positions.length - 1;
  if (finding === "parks" && !rings.length) return [formatMessage("car.reach.alreadyThere")];
  switch (finding) {
    case "parks":
    case "visits":
      return [formatMessage(`car.reach.${finding}`, { steps }), formatMessage("car.reach.refinement", { arrives })];
    case "comesClose":
    case "unneeded":
      return [formatMessage(`car.reach.${finding}`, { steps })];
    case "nothing":
      return [
        exhausted
          ? formatMessage("car.reach.exhausted", { steps: rings.length })
          : formatMessage("car.reach.nothing", { steps: horizon }),
        formatMessage("car.reach.planWithoutPath", { arrives }),
      ];
  }
}

/** Whether the plan optimized from the search's path ends parked. If not, a later plan may still park. */
export const isParkingPlan = ({ finding, arrives }: ReachableSet): boolean =>
  arrives && finding !== "visits" && finding !== "comesClose";

const REACHED_OUTCOMES: OutcomeReport["outcome"][] = ["fell", "stoppedNearby", "tooWeakToStay", "passed"];

/** A sentence on the outcome after replanning, or none if it is no better than the first plan's. */
function describeReplanning({ formatMessage }: Localizer, reachableSet: ReachableSet, report: OutcomeReport): string[] {
  const { outcome, step } = report;
  if (isParkingPlan(reachableSet)) return [];
  if (isParkedOutcome(report)) return [formatMessage("car.reach.replanningParks", { step })];
  const hasImproved = REACHED_OUTCOMES.includes(outcome) && reachableSet.finding === "nothing";
  return hasImproved ? [formatMessage("car.reach.replanningReaches", { step })] : [];
}

export function describeReach(
  intl: Localizer,
  reachableSet: ReachableSet,
  horizon: number,
  outcomeReport?: OutcomeReport,
): string {
  const replanning = outcomeReport ? describeReplanning(intl, reachableSet, outcomeReport) : [];
  return [...describeSearch(intl, reachableSet, horizon), ...replanning].join(" ");
}
