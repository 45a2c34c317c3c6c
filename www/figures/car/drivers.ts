// The drivers, and their names in labels and sentences.

import type { MountainCarSettings } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";

export type Driver = MountainCarSettings["agent"];

/** The source of the `manual` driver's inputs. `unknown` is a mix, or a controller that may have been replaced. */
export type ManualDriver = "reader" | "controller" | "unknown";

/** A driver as it is named to the reader. */
export type NamedDriver = Exclude<Driver, "manual"> | ManualDriver;

/** The subject of a sentence. It is `only` if one car is displayed, and otherwise identifies the car. */
export type Subject = "only" | Driver | "curious" | "incurious";

export const getDriverName = (intl: Localizer, driver: NamedDriver): string =>
  intl.formatMessage("car.driver.name", { driver });

/** The name at the start of a sentence. */
export const getCapitalizedDriverName = (intl: Localizer, driver: NamedDriver): string =>
  intl.formatMessage("car.driver.capitalizedName", { driver });

export const getSubjectName = (intl: Localizer, car: Subject): string =>
  intl.formatMessage("car.driver.subject", { car });
