// Messages about how a log's recorded agent compares with exact inference.

import { maxIndex } from "d3-array";
import type { LogComparison, ModelObservation } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";
import { type LabeledModel, shortenLabel } from "../labels.js";
import { formatProbabilityPair } from "../probability-format.js";

const formatPercentagePoints = (intl: Localizer, difference: number): string =>
  intl.formatSignificant(100 * difference, 2);

function describeAgreement(intl: Localizer, report: LogComparison): string {
  const [hasBeliefs, hasPlans] = [report.maxBeliefDifference !== null, report.maxPolicyDifference !== null];
  if (!hasBeliefs && !hasPlans) return intl.formatMessage("model.log.nothingToCompare");
  return intl.formatMessage("model.log.agreement", {
    compared: hasBeliefs && hasPlans ? "both" : hasBeliefs ? "beliefs" : "plans",
    stepCount: report.stepCount,
    tolerance: formatPercentagePoints(intl, report.tolerance),
  });
}

/** The result for the whole log. `report` is partial until `isDone`. */
export function describeLogComparison(intl: Localizer, report: LogComparison | undefined, isDone: boolean): string {
  if (!report?.firstDifference) {
    return report && isDone ? describeAgreement(intl, report) : intl.formatMessage("model.log.comparing");
  }
  const { firstDifference, differingStepCount, stepCount } = report;
  const firstText = intl.formatMessage("model.log.firstDifference", firstDifference);
  const totalText = intl.formatMessage("model.log.differenceCount", { differingStepCount, stepCount });
  return isDone ? `${firstText} ${totalText}` : firstText;
}

/** The state whose recorded probability is furthest from the exact one, if any factor differs. */
function describeBeliefDifference(
  intl: Localizer,
  { factors }: LabeledModel,
  { beliefs, comparison }: ModelObservation,
): string | undefined {
  const candidates = (comparison?.exactBeliefs ?? []).flatMap((marginal, factor) =>
    (marginal ?? []).map((exact, state) => ({ factor, state, exact, recorded: beliefs[factor][state] })),
  );
  if (!candidates.length) return undefined;
  const { factor, state, exact, recorded } = candidates[maxIndex(candidates, (a) => Math.abs(a.recorded - a.exact))];
  const [recordedText, exactText] = formatProbabilityPair(intl, recorded, exact);
  const { name, states } = factors[factor];
  return intl.formatMessage("model.log.beliefDifference", {
    recorded: recordedText,
    exact: exactText,
    state: shortenLabel(states[state], states),
    factor: shortenLabel(name),
  });
}

function describeDifferences(
  intl: Localizer,
  model: LabeledModel,
  observation: ModelObservation,
): (string | undefined)[] {
  const { comparison, verdict } = observation;
  if (comparison?.impossible) {
    return [intl.formatMessage("model.log.impossible", { reason: comparison.impossible })];
  }
  const policyDifference = verdict.plans[0].exact && comparison?.policyDifference;
  return [
    describeBeliefDifference(intl, model, observation),
    policyDifference
      ? intl.formatMessage("model.log.planDifference", { difference: formatPercentagePoints(intl, policyDifference) })
      : undefined,
  ];
}

/** The source of the displayed values, unless they are all recorded and compared. */
function describeSource(
  { formatMessage }: Localizer,
  { recordedAgent }: LabeledModel,
  { comparison }: ModelObservation,
): string | undefined {
  if (comparison?.overridden === "outcomes") return formatMessage("model.log.changedOutcome");
  if (comparison?.overridden === "settings") return formatMessage("model.log.changedSettings");
  if (!comparison?.hasRecordedPolicies) return formatMessage("model.log.noPlans");
  const planner = recordedAgent?.planner;
  return planner ? formatMessage("model.log.externalPlanner", { planner: shortenLabel(planner) }) : undefined;
}

/** The differences and sources at the displayed step, or "" if all values are recorded and match. */
export function describeStepComparison(intl: Localizer, model: LabeledModel, observation: ModelObservation): string {
  return [...describeDifferences(intl, model, observation), describeSource(intl, model, observation)]
    .filter(Boolean)
    .join(" ");
}
