import type { LaneDiagnostics, LaneObservation, LaneSettings } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";

/** Whether `perception` or `action` has been toggled since the step that the report describes. */
export const hasPendingSwitch = ({ habit, sensing }: LaneDiagnostics, { perception, action }: LaneSettings): boolean =>
  sensing !== perception || (habit === "coasting") === action;

/** `isSwitchPending` is whether playback is paused with a toggle that has not yet taken effect. */
export function describeDriving(
  { formatMessage }: Localizer,
  { verdict, inLane }: LaneObservation,
  isSwitchPending: boolean,
): string {
  const { habit, sensing, believes, mistaken } = verdict;
  // In the mode `jumpy`, the believed position is classified by its recent mean.
  const beliefKey = habit === "jumpy" ? "lane.summary.meanBelief" : "lane.summary.belief";
  return [
    formatMessage(isSwitchPending ? "lane.summary.switchPending" : `lane.summary.mode.${habit}`, {
      isSensing: sensing,
    }),
    formatMessage(beliefKey, { believes, isMistaken: mistaken }),
    formatMessage("lane.summary.position", { isInLane: inLane }),
  ].join(" ");
}
