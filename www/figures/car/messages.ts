// The summary of a run whose driver is an agent.

import type { MountainCarSettings, OutcomeReport } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { getSubjectName, type Subject } from "./drivers.js";

export const isParkedOutcome = ({ outcome }: OutcomeReport): boolean => outcome === "swung" || outcome === "straight";

function describeParking({ formatMessage, formatFixed }: Localizer, report: OutcomeReport, subject: string): string {
  const { step, since, backedTo, overshotTo, slidTo } = report;
  if (step === since) return formatMessage("car.outcome.alreadyParked", { subject });
  const detours = [
    ["swung", backedTo],
    ["overshot", overshotTo],
    ["slidBack", slidTo],
  ] as const;
  for (const [detour, position] of detours) {
    if (position !== null)
      return formatMessage(`car.outcome.${detour}`, { subject, step, position: formatFixed(position) });
  }
  return formatMessage("car.outcome.straight", { subject, step });
}

function describeEnding(
  intl: Localizer,
  report: OutcomeReport,
  { agent, horizon, sensorNoise }: MountainCarSettings,
  subject: string,
): string {
  const { formatMessage, formatFixed } = intl;
  const { outcome, step, end, watched, strayed } = report;
  if (outcome === "swung" || outcome === "straight") {
    const parking = describeParking(intl, report, subject);
    if (!sensorNoise || !strayed) return parking;
    // `strayed` is rounded up, so that the displayed value is an upper bound.
    const distance = formatFixed(Math.ceil(100 * strayed) / 100);
    return `${parking} ${formatMessage("car.outcome.deviation", { distance })}`;
  }
  return formatMessage(`car.outcome.${outcome === "missed" && agent === "naive" ? "missedAtFullThrottle" : outcome}`, {
    subject,
    step,
    end,
    watched,
    horizon,
    leftAt: report.leftAt ?? step,
    fewestSteps: report.fewestSteps ?? 0,
    isAtRest: report.atRest,
    position: formatFixed(report.position),
    nearest: formatFixed(report.nearest),
  });
}

export function describeOutcome(
  intl: Localizer,
  report: OutcomeReport | undefined,
  settings: MountainCarSettings,
  subject: Subject = "only",
): string {
  if (!report) return intl.formatMessage("car.outcome.pending");
  const sentence = describeEnding(intl, report, settings, getSubjectName(intl, subject));
  return report.since ? intl.formatMessage("car.outcome.afterChange", { step: report.since, sentence }) : sentence;
}
