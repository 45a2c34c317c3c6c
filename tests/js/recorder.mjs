// Runs a painter without a browser and records its draw calls. Text metrics are fixed, so the result is
// machine-independent.

import { importSource } from "../../scripts/build/bundles.mjs";
import { createTestLocalizer } from "./localizer.mjs";

const { DrawingSurface, COLORS } = await importSource("draw/surface.ts", "draw/palette.ts");

/** Slightly more than the mean character width of common sans-serif fonts. */
const CHARACTER_WIDTH_EM = 0.56;
const MIN_FONT_SIZE_PX = 12;

/** A mock `Path2D` that records its points and circles. SVG path data is stored unparsed. */
class RecordedPath {
  points = [];
  circles = [];

  constructor(svg) {
    this.svg = svg;
  }

  moveTo(x, y) {
    this.points.push([x, y]);
  }

  lineTo(x, y) {
    this.points.push([x, y]);
  }

  quadraticCurveTo(...numbers) {
    this.points.push(numbers.slice(-2));
  }

  bezierCurveTo(...numbers) {
    this.points.push(numbers.slice(-2));
  }

  arc(x, y, radius) {
    if (radius < 0) throw new RangeError(`arc radius must not be negative; received ${radius}`);
    this.circles.push({ center: [x, y], radius });
  }

  ellipse(x, y, radiusX, radiusY) {
    this.arc(x, y, Math.max(radiusX, radiusY));
  }

  rect(x, y, width, height) {
    this.points.push([x, y], [x + width, y], [x + width, y + height], [x, y + height]);
  }

  roundRect(x, y, width, height) {
    this.rect(x, y, width, height);
  }

  closePath() {}
}
globalThis.Path2D = RecordedPath;

function getBoundingBox(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
}

/** A mock of the part of `CanvasRenderingContext2D` that `DrawingSurface` uses. It does not clip. */
class RecordingContext {
  marks = [];
  font = "10px sans-serif";
  globalAlpha = 1;
  dash = [];
  frame = { origin: [0, 0], angle: 0, scale: 1 };
  #saved = [];

  save() {
    const { marks, ...state } = this;
    this.#saved.push(state);
  }

  restore() {
    Object.assign(this, this.#saved.pop());
  }

  #transformPoint([x, y]) {
    const { origin, angle, scale } = this.frame;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return [origin[0] + scale * (x * cos - y * sin), origin[1] + scale * (x * sin + y * cos)];
  }

  translate(x, y) {
    this.frame = { ...this.frame, origin: this.#transformPoint([x, y]) };
  }

  rotate(angle) {
    this.frame = { ...this.frame, angle: this.frame.angle + angle };
  }

  scale(scale) {
    this.frame = { ...this.frame, scale: this.frame.scale * scale };
  }

  setLineDash(dash) {
    this.dash = dash;
  }

  createLinearGradient(...numbers) {
    if (!numbers.every(Number.isFinite))
      throw new TypeError(`gradient coordinates must be finite; received ${numbers}`);
    return { addColorStop() {} };
  }

  createRadialGradient(...numbers) {
    return this.createLinearGradient(...numbers);
  }

  beginPath() {}

  rect() {}

  roundRect() {}

  clip() {}

  #addMark(kind, color, details) {
    this.marks.push({ kind, color, alpha: this.globalAlpha, ...this.frame, ...details });
  }

  #transformPath(path) {
    const points = path.points.map((point) => this.#transformPoint(point));
    const circles = path.circles.map(({ center, radius }) => ({
      center: this.#transformPoint(center),
      radius: radius * this.frame.scale,
    }));
    return { svg: path.svg, points, circles, box: points.length ? getBoundingBox(points) : undefined };
  }

  fillRect(...numbers) {
    const path = new RecordedPath();
    path.rect(...numbers);
    this.fill(path);
  }

  fill(path) {
    this.#addMark("fill", this.fillStyle, this.#transformPath(path));
  }

  stroke(path) {
    this.#addMark("stroke", this.strokeStyle, { ...this.#transformPath(path), width: this.lineWidth, dash: this.dash });
  }

  get #fontSize() {
    return Number(/([\d.]+)px/.exec(this.font)[1]);
  }

  measureText(text) {
    return { width: [...text].length * CHARACTER_WIDTH_EM * this.#fontSize };
  }

  fillText(text, x, y) {
    const outline = new RecordedPath();
    outline.rect(x, y - this.#fontSize / 2, this.measureText(text).width, this.#fontSize);
    this.#addMark("text", this.fillStyle, {
      ...this.#transformPath(outline),
      text,
      size: this.#fontSize * this.frame.scale,
    });
  }
}

/**
 * The marks that a painter draws, in order, in the canvas's pixels. Each has its `kind` ("fill", "stroke" or "text"),
 * its `color` by name (such as "belief"), its `alpha`, the `origin`, `angle` and `scale` that it was drawn at, its
 * `points` with the `box` around them, and its `circles`. A stroke adds `width` and `dash`, and a text `text` and
 * `size`. A shape given as an SVG path has that as `svg`, and no points.
 */
export function recordMarks(painter, view, size, palette = {}, intl = createTestLocalizer()) {
  const context = new RecordingContext();
  const colors = Object.fromEntries(COLORS.map((name) => [name, name]));
  painter(
    new DrawingSurface(context, size, { ...colors, font: "test", dark: false, highContrast: false, ...palette }, intl),
    view,
  );
  return context.marks;
}

export const filterTextMarks = (marks) => marks.filter(({ kind }) => kind === "text");

function hasFiniteValues({ alpha, origin, angle, scale, points, circles, width = 0, svg, text }) {
  const circleValues = circles.flatMap(({ center, radius }) => [...center, radius]);
  const numbers = [alpha, ...origin, angle, scale, width, ...points.flat(), ...circleValues];
  return numbers.every(Number.isFinite) && !/NaN|Infinity|undefined|null/.test(svg ?? text ?? "");
}

const boxesOverlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Returns a message for each non-finite value, and for each text that is too small, out of bounds or overlapping. */
export function findLayoutErrors(marks, { width, height }) {
  const errors = marks.filter((mark) => !hasFiniteValues(mark)).map((mark) => `not a number: ${JSON.stringify(mark)}`);
  const texts = filterTextMarks(marks).filter(({ text }) => text);
  for (const [index, { text, size, box }] of texts.entries()) {
    if (size < MIN_FONT_SIZE_PX) errors.push(`“${text}” is ${size} px high`);
    if (box.left < 0 || box.top < 0 || box.right > width || box.bottom > height) {
      errors.push(`“${text}” leaves the canvas`);
    }
    for (const previous of texts.slice(0, index)) {
      if (boxesOverlap(box, previous.box)) errors.push(`“${text}” overlaps “${previous.text}”`);
    }
  }
  return errors;
}
