import type { MountainCarSettings, MountainCarTypes, Observation, OutcomeReport } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";
import { getSubjectName, type Subject } from "../drivers.js";
import { describeOutcome, isParkedOutcome } from "../messages.js";

/** A run at the displayed step. */
export interface RunSnapshot {
  observation: Observation<MountainCarTypes>;
  settings: MountainCarSettings;
  /** The run's outcome, if it is known and there is no input after the displayed step. */
  outcomeReport?: OutcomeReport;
}

const hasParked = ({ observation, outcomeReport }: RunSnapshot): boolean =>
  outcomeReport !== undefined && isParkedOutcome(outcomeReport) && observation.step >= outcomeReport.step;

const isTrapped = ({ observation, outcomeReport }: RunSnapshot): boolean =>
  outcomeReport?.outcome === "trapped" && observation.step >= outcomeReport.step;

/** An outcome report starts at the last edit, so an earlier parking step is read from the attempt. */
function describeParking(
  { formatMessage }: Localizer,
  { attempts }: Observation<MountainCarTypes>,
  { step, since }: OutcomeReport,
  subject: string,
): string {
  const attempt = attempts.at(-1);
  const firstStep = attempt?.parked ? attempt.from + attempt.steps : step;
  if (firstStep >= since) return formatMessage("car.fog.parked", { subject, step });
  const key = step === since ? "car.fog.parkedAndStays" : "car.fog.parkedAgain";
  return formatMessage(key, { subject, step: firstStep, laterStep: step });
}

function describeBehavior(
  { formatMessage }: Localizer,
  { observation, settings }: RunSnapshot,
  subject: string,
): string {
  const { behavior, heading, velocity } = observation;
  if (!behavior) return formatMessage("car.fog.fullThrottle", { learns: settings.learning });
  return formatMessage(`car.fog.behavior.${behavior}`, {
    subject,
    heading: heading ?? "rest",
    learns: settings.learning,
    isGoalHidden: settings.hiddenCamp,
    isReversing: velocity < 0,
  });
}

function describeCar(intl: Localizer, snapshot: RunSnapshot, subject: string): string {
  const { observation, outcomeReport } = snapshot;
  if (outcomeReport && isTrapped(snapshot))
    return intl.formatMessage("car.fog.trapped", { subject, step: outcomeReport.step });
  if (outcomeReport && hasParked(snapshot)) return describeParking(intl, observation, outcomeReport, subject);
  return describeBehavior(intl, snapshot, subject);
}

/** Compares the attempt that has just parked with the previous one. Undefined if there is no such attempt. */
function describeAttempts(
  { formatMessage }: Localizer,
  { observation, outcomeReport }: RunSnapshot,
  subject: string,
): string | undefined {
  const [attempt, previous] = [observation.attempts.at(-1), observation.attempts.at(-2)];
  if (!attempt?.parked || attempt.disturbed || attempt.from + attempt.steps !== outcomeReport?.step || !attempt.steps)
    return;
  if (!previous) return formatMessage("car.fog.firstAttempt", { subject, steps: attempt.steps });
  return formatMessage("car.fog.laterAttempt", {
    number: attempt.number,
    steps: attempt.steps,
    hasHillChanged: attempt.hillChanged,
    previousNumber: previous.number,
    previousSteps: previous.steps,
    hasPreviousParked: previous.parked,
  });
}

/** The summary in fog. It states the outcome only once the playhead has reached it. */
export function describeFog(intl: Localizer, snapshot: RunSnapshot, subject: Subject = "only"): string {
  const { observation, settings, outcomeReport } = snapshot;
  const subjectName = getSubjectName(intl, subject);
  if (hasParked(snapshot)) {
    const parking = describeAttempts(intl, snapshot, subjectName) ?? describeCar(intl, snapshot, subjectName);
    return observation.behavior === "hillChanged"
      ? `${describeBehavior(intl, snapshot, subjectName)} ${parking}`
      : parking;
  }
  if (outcomeReport && (observation.step >= outcomeReport.end || isTrapped(snapshot)))
    return describeOutcome(intl, outcomeReport, settings, subject);
  return describeBehavior(intl, snapshot, subjectName);
}

/** The summary for two runs that differ only in `curiosity`. */
export function describeAblation(intl: Localizer, snapshots: RunSnapshot[], isChoiceHidden: boolean): string {
  if (isChoiceHidden) return intl.formatMessage("car.fog.twoCars");
  const sentences = (snapshots[0].settings.curiosity ? snapshots : snapshots.toReversed()).map((snapshot) =>
    describeCar(intl, snapshot, getSubjectName(intl, snapshot.settings.curiosity ? "curious" : "incurious")),
  );
  // The sentence about a change of the hill has no subject, so both cars may give it.
  return [...new Set(sentences)].join(" ");
}
