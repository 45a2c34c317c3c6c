// The model figure's summary sentence.

import type { RunRecord } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import type { WorldObservation } from "./definition.js";
import { formatJointAction, type LabeledModel, shortenLabel } from "./labels.js";
import { listValuedOutcomes } from "./preferences.js";
import { formatModelProbability } from "./probability-format.js";

/** Whose decision is reported, and whether it is the move that is made. */
type DecisionSource = "agent" | "log" | "overridden" | "planner" | "logEnd" | "hypothetical";

const formatMove = (intl: Localizer, model: LabeledModel, jointAction: number[]): string =>
  shortenLabel(formatJointAction(intl, model, jointAction), model.jointActionLabels);

function describeDecision(
  intl: Localizer,
  model: LabeledModel,
  { verdict }: WorldObservation,
  source: DecisionSource,
): string {
  const { plans, chosen, rival, motive, ties } = verdict;
  return intl.formatMessage("model.summary.decision", {
    source,
    move: formatMove(intl, model, plans[chosen].moves[0]),
    tieCount: rival === null ? 0 : ties,
    reason: motive,
    alternative: formatMove(intl, model, plans[rival ?? chosen].moves[0]),
    probability: formatModelProbability(intl, plans[chosen].moveProbability),
  });
}

/**
 * Reports the trial that ended at this step, since the panels show its end only during the animation. With `record`,
 * a modality whose last outcome has no preference is represented by its latest one that has.
 */
function describeTrialEnd(
  intl: Localizer,
  model: LabeledModel,
  { ending, trial }: WorldObservation,
  record?: RunRecord,
): string[] {
  if (!ending || !model.trialLength) return [];
  const rows = record?.trials[trial - 2]?.outcomes ?? [];
  const outcomeLabels = model.modalities.flatMap(({ outcomes }, modality) => {
    const valuedOutcomes = listValuedOutcomes(model, modality);
    const outcome = (rows.findLast((row) => valuedOutcomes.includes(row[modality] ?? -1)) ?? ending.outcomes)[modality];
    if (outcome === null || !valuedOutcomes.length) return [];
    return intl.formatMessage("model.label.quoted", { label: shortenLabel(outcomes[outcome], outcomes) });
  });
  const key = outcomeLabels.length ? "model.summary.trialEndedWith" : "model.summary.trialEnded";
  return [intl.formatMessage(key, { trial: trial - 1, outcomes: outcomeLabels.slice(0, 2) })];
}

function getLogDecisionSource(model: LabeledModel, { comparison, next, verdict }: WorldObservation): DecisionSource {
  if (comparison?.overridden) return "overridden";
  if (model.recordedAgent?.planner && !comparison?.hasRecordedPolicies) return "planner";
  if (!next.length) return "logEnd";
  return String(next) === String(verdict.plans[verdict.chosen].moves[0]) ? "log" : "hypothetical";
}

function describeLogStep(intl: Localizer, model: LabeledModel, observation: WorldObservation): string {
  const source = getLogDecisionSource(model, observation);
  const decisionText = describeDecision(intl, model, observation, source);
  if (source === "log") return decisionText;
  const logText = observation.next.length
    ? intl.formatMessage("model.summary.logMove", { move: formatMove(intl, model, observation.next) })
    : intl.formatMessage("model.summary.logEnd");
  return `${logText} ${decisionText}`;
}

/** `isAwaitingAction` is whether the reader has yet to choose this step's action. */
export function describeStep(
  intl: Localizer,
  model: LabeledModel,
  observation: WorldObservation,
  isAwaitingAction: boolean,
  record?: RunRecord,
): string {
  const { impasse, mover, next } = observation;
  if (impasse) return intl.formatMessage("model.summary.impasse", { reason: impasse });
  if (mover === "log") return describeLogStep(intl, model, observation);
  const sentences = describeTrialEnd(intl, model, observation, record);
  if (mover === "reader") {
    const key = isAwaitingAction ? "model.summary.yourMove" : "model.summary.youPick";
    sentences.push(intl.formatMessage(key, { move: formatMove(intl, model, next) }));
  }
  sentences.push(describeDecision(intl, model, observation, mover === "agent" ? "agent" : "hypothetical"));
  return sentences.join(" ");
}
