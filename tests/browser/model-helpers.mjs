// Helpers for the tests of the model figure's experiments.

import { expect, getButton, getSlider, waitForFrames } from "./fixtures.mjs";

export const getSwitch = (scope, name) => scope.getByRole("switch", { name });
export const getGroup = (scope, name) => scope.getByRole("group", { name, exact: true });
export const getStrip = (figure) => getSlider(figure, "Moment in the run");
export const getFitText = (figure) => figure.locator(".fit-text");

/** The cells of the table row whose header is `name`. */
export const getRowCells = (figure, name) =>
  figure
    .getByRole("row")
    .filter({ has: figure.page().getByRole("rowheader", { name, exact: true }) })
    .getByRole("cell");

/** Waits until the replay and every job of `figure` are complete. */
export async function waitForJobs(figure) {
  await waitForFrames(figure.page());
  const isIdle = ({ scheduler }) => scheduler.isSettled && !scheduler.hasBackgroundWork;
  await expect.poll(() => figure.evaluate(isIdle), { intervals: [100], timeout: 60_000 }).toBe(true);
}

export async function pickChoices(figure, file) {
  const [picker] = await Promise.all([
    figure.page().waitForEvent("filechooser"),
    getButton(figure, "Choose a file…").click(),
  ]);
  await picker.setFiles(file);
}
