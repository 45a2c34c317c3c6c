// The summary of a manual run, which has no outcome report.

import type { CampVisit, MountainCarTypes, Observation } from "../../engine/index.js";
import * as declarations from "../../generated/declarations.js";
import type { Localizer } from "../../i18n/localizer.js";
import { getCapitalizedDriverName, type NamedDriver } from "./drivers.js";

const SPEED_DECIMALS = 3;

export const isTooFast = (visit: CampVisit | null): boolean => visit !== null && visit.speed > visit.maxParkingSpeed;

/** Rounds up, so that a speed above the limit for parking is never displayed as that limit. */
export const formatSpeed = ({ formatFixed }: Localizer, speed: number): string =>
  formatFixed(Math.ceil(speed * 10 ** SPEED_DECIMALS) / 10 ** SPEED_DECIMALS, SPEED_DECIMALS);

function getMotion({ velocity, still }: Observation<MountainCarTypes>): string {
  if (velocity === 0) return "none";
  if (still) return "slight";
  return velocity < 0 ? "left" : "right";
}

/** `parkedStep` is the `steps` of the run's score. */
export function describeDrive(
  intl: Localizer,
  observation: Observation<MountainCarTypes>,
  driver: NamedDriver,
  parkedStep: number | null,
): string {
  const { formatMessage, formatFixed } = intl;
  const { position, atCamp, parkedAt, lastVisit, finished, step } = observation;
  if (finished)
    return formatMessage(step < declarations.MountainCar.maxSteps ? "car.drive.leftMap" : "car.drive.maxSteps", {
      step,
    });
  const names = { driver, driverName: getCapitalizedDriverName(intl, driver) };
  if (parkedAt !== null && parkedStep !== null && parkedStep <= step)
    return formatMessage("car.drive.parked", { ...names, step: parkedAt });
  if (lastVisit && isTooFast(lastVisit)) {
    const [speed, maxSpeed] = [lastVisit.speed, lastVisit.maxParkingSpeed].map((value) => formatSpeed(intl, value));
    return formatMessage("car.drive.tooFast", { ...names, step: lastVisit.step, speed, maxSpeed });
  }
  if (lastVisit && !atCamp) return formatMessage("car.drive.didNotStay", { ...names, step: lastVisit.step });
  const state = formatMessage("car.drive.state", {
    ...names,
    isAtGoal: atCamp,
    position: formatFixed(position, 1),
    motion: getMotion(observation),
  });
  return driver === "reader" ? `${state} ${formatMessage("car.drive.instructions")}` : state;
}
