// Simulates user input with real pointer, touch, keyboard and clipboard events.

import { expect, getSlider, waitForFrames } from "./fixtures.mjs";

export async function typeInto(field, text) {
  await field.click();
  await field.page().keyboard.type(text);
}

export async function pasteInto(field, text) {
  const page = field.page();
  await page.context().grantPermissions(["clipboard-write"]);
  await field.click();
  await page.evaluate((clipboardText) => navigator.clipboard.writeText(clipboardText), text);
  await page.keyboard.press("ControlOrMeta+V");
}

export async function pressTimes(target, key, count) {
  await target.focus();
  for (let index = 0; index < count; index++) await target.page().keyboard.press(key);
}

/** Presses the mouse at the center of `target` and moves it by `dx` pixels, without releasing it. */
export async function startDrag(target, dx) {
  await waitForFrames(target.page());
  const [{ x, y, width, height }, { mouse }] = [await target.boundingBox(), target.page()];
  await mouse.move(x + width / 2, y + height / 2);
  await mouse.down();
  await mouse.move(x + width / 2 + dx, y + height / 2, { steps: 4 });
}

/** The viewport coordinates of a point that is given as fractions of the bounding box of `target`. */
export async function getPointOn(target, [xFraction, yFraction] = [0.5, 0.5]) {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  return { x: x + xFraction * width, y: y + yFraction * height };
}

/** Drags the mouse through the points, and releases it unless `hold` is true. */
export async function drawStroke(page, [first, ...remainingPoints], { hold = false } = {}) {
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of remainingPoints) await page.mouse.move(x, y, { steps: 4 });
  if (!hold) await page.mouse.up();
}

/** Emulates a touchscreen: `hold`, `move` and `lift` dispatch touch start, move and end, and `trace` a whole stroke. */
export async function createTouchscreen(page) {
  const session = await page.context().newCDPSession(page);
  const send = async (type, touchPoints) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await waitForFrames(page, 2);
  };
  const hold = (...points) => send("touchStart", points);
  const move = (...points) => send("touchMove", points);
  const lift = (...points) => send("touchEnd", points);
  const trace = async ([first, ...remainingPoints]) => {
    await hold(first);
    for (const point of remainingPoints) await move(point);
    await lift();
  };
  return { hold, move, lift, trace };
}

/** Sets the slider `name` to `value` with the arrow keys. */
export async function slideTo(figure, name, value) {
  const control = getSlider(figure, name);
  const [currentValue, step] = await control.evaluate((input) => [input.valueAsNumber, Number(input.step) || 1]);
  const pressCount = Math.round((value - currentValue) / step);
  await pressTimes(control, pressCount > 0 ? "ArrowRight" : "ArrowLeft", Math.abs(pressCount));
  await expect(control).toHaveValue(String(value));
}

/** Selects the content of `field`, and calls `write` with the keyboard. */
async function replaceContent(field, write) {
  await field.click();
  await field.press("ControlOrMeta+a");
  await write(field.page().keyboard);
}
export const retype = (field, text) => replaceContent(field, (keyboard) => keyboard.type(text));
export const pasteOver = (field, text) => replaceContent(field, (keyboard) => keyboard.insertText(text));
