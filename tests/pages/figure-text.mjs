// Collects the text that a reader can meet in a figure, and finds text that is clipped or overlaps.

/** Runs in the page, before its scripts: records each canvas text with its box, in canvas pixels. */
function recordCanvasText() {
  globalThis.canvasTexts = [];
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    const { fillText } = prototype;
    prototype.fillText = function (text, x, y, ...rest) {
      const transform = this.getTransform();
      const [left, right] = [x, x + this.measureText(text).width].map(
        (edge) => transform.transformPoint({ x: edge, y }).x,
      );
      const { y: middle } = transform.transformPoint({ x, y });
      canvasTexts.push({
        text,
        canvas: this.canvas,
        canvasWidth: this.canvas.width,
        left,
        right,
        middle,
        scale: transform.a,
        isRotated: transform.b !== 0,
      });
      fillText.call(this, text, x, y, ...rest);
    };
  }
}

export const installCanvasRecorder = (page) => page.addInitScript(recordCanvasText);

/** Runs in the page: completes the figure's jobs, and records one more paint of each of its canvases. */
async function repaintFigure(element) {
  element.pause();
  await element.scheduler.completeTasks(new AbortController().signal);
  element.renderNow();
  element.renderNow();
  canvasTexts.length = 0;
  // A change of fonts invalidates every canvas.
  document.fonts.dispatchEvent(new Event("loadingdone"));
  element.renderNow();
}

/** The figure's visible and spoken text, and that of its canvases. Form values are left out. */
export async function collectText(figure) {
  await figure.evaluate(repaintFigure);
  return figure.evaluate(({ shadowRoot }) => {
    const attributes = ["aria-label", "aria-valuetext", "aria-description", "title", "placeholder", "alt", "label"];
    const texts = [...shadowRoot.querySelectorAll("*")].flatMap((element) => [
      ...attributes.map((name) => element.getAttribute(name)),
      ...[...element.childNodes].map(
        (node) => node.nodeType === Node.TEXT_NODE && element.localName !== "textarea" && node.data,
      ),
    ]);
    return [...new Set([...texts, ...canvasTexts.map(({ text }) => text)].filter(Boolean).map((text) => text.trim()))];
  });
}

/** Call it after `collectText`. Returns a description of each fault. */
export function findLayoutFaults(figure) {
  return figure.evaluate(({ shadowRoot }) => {
    const faults = new Set();
    const card = shadowRoot.querySelector(".card");
    const cardBox = card.getBoundingClientRect();
    for (const element of card.querySelectorAll(":not(option, textarea)")) {
      if (!element.checkVisibility({ visibilityProperty: true }) || element.closest(".visually-hidden")) continue;
      let scroller = element;
      while (scroller !== card && !/auto|scroll/.test(getComputedStyle(scroller).overflowX))
        scroller = scroller.parentElement;
      if (scroller !== card || getComputedStyle(element).textOverflow === "ellipsis") continue;
      for (const node of [...element.childNodes].filter(
        (child) => child.nodeType === Node.TEXT_NODE && child.data.trim(),
      )) {
        const range = new Range();
        range.selectNode(node);
        const { left, right } = range.getBoundingClientRect();
        const bounds = element.closest("button")?.getBoundingClientRect() ?? cardBox;
        if (left < Math.max(bounds.left, cardBox.left) - 1 || right > Math.min(bounds.right, cardBox.right) + 1)
          faults.add(`“${node.data.trim()}” overflows`);
      }
    }
    const texts = canvasTexts.filter(({ text, isRotated }) => text.trim() && !isRotated);
    for (const a of texts) {
      if (a.left < -1 || a.right > a.canvasWidth + 1) faults.add(`“${a.text}” leaves its canvas`);
      const overlaps = (b) =>
        a.canvas === b.canvas &&
        a.text < b.text &&
        Math.abs(a.middle - b.middle) < 9 * a.scale &&
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > a.scale;
      for (const b of texts.filter(overlaps)) faults.add(`“${a.text}” overlaps “${b.text}”`);
    }
    return [...faults];
  });
}
