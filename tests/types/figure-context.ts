// Checked by tsc and never run. Each valid call is followed by a variant that must not compile.

import type { GuessContext } from "../../www/figures/guess/definition.js";

declare const context: GuessContext;
const { options, controls, run } = context;

options.values.fog satisfies boolean;
// @ts-expect-error: misspelled option.
options.values.fogg;

options.update({ theme: "dark" });
// @ts-expect-error: not one of the option's choices.
options.update({ theme: "drak" });

options.showsPanel("scene");
// @ts-expect-error: misspelled panel.
options.showsPanel("sceen");

context.renderPanel("scene", []);
// @ts-expect-error: another figure's panel.
context.renderPanel("race", []);

run.settings.sensorPrecision satisfies number;
// @ts-expect-error: misspelled setting.
run.settings.sensorPrecison;

controls.setValue("sensorPrecision", 2);
// @ts-expect-error: misspelled setting.
controls.setValue("sensorPrecison", 2);
// @ts-expect-error: wrong type for the setting.
controls.setValue("sensorPrecision", true);
