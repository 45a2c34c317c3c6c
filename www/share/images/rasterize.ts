// Rasterizes a figure's panels, tables and text, without its controls.

import type { Size } from "../../draw/geometry.js";
import type { Palette } from "../../draw/palette.js";
import { getTextDirection } from "../../draw/surface.js";
import { getDisplayScale, getStyle } from "../../element/dom.js";
import type { FigureElement } from "../../element/figure-element.js";

const MARGIN_PX = 14;
/** Elements that are omitted from an image. A control that is part of the scene opts in with `data-pictured`. */
const CONTROL_SELECTOR = ":is(button, select, input, textarea, [role=slider]):not([data-pictured])";

interface Box extends Size {
  left: number;
  top: number;
}

/** A top-level `data-pictured` element. `getBox` gives the image coordinates of a node or range inside it. */
interface ImageBlock {
  element: HTMLElement;
  getBox(target: Element | Range): Box;
}

function layOutBlocks(figure: FigureElement): Size & { blocks: ImageBlock[] } {
  const card = figure.renderRoot.querySelector(".card") as HTMLElement;
  const origin = card.getBoundingClientRect();
  const scale = getDisplayScale(card);
  const getBoxInCard = (target: Element | Range, removedHeight = 0): Box => {
    const { left, top, width, height } = target.getBoundingClientRect();
    const corner = { left: (left - origin.left) / scale, top: (top - origin.top) / scale - removedHeight };
    return { ...corner, width: width / scale, height: height / scale };
  };
  const elements = [...card.querySelectorAll<HTMLElement>(".stage [data-pictured]")].filter(
    (element) => element.offsetHeight && !element.parentElement?.closest("[data-pictured]"),
  );
  let bottom = 0;
  let removedHeight = 0;
  const blocks = elements
    .sort((a, b) => getBoxInCard(a).top - getBoxInCard(b).top)
    .map((element): ImageBlock => {
      const { top, height } = getBoxInCard(element);
      // Collapses the vertical gap that omitted controls leave between blocks.
      removedHeight += Math.max(0, top - bottom - MARGIN_PX);
      bottom = Math.max(bottom, top + height);
      const blockOffset = removedHeight;
      return { element, getBox: (target) => getBoxInCard(target, blockOffset) };
    });
  return { blocks, width: card.offsetWidth, height: bottom - removedHeight + MARGIN_PX };
}

function drawTextNode(context: CanvasRenderingContext2D, text: Text, block: ImageBlock): void {
  const { fontWeight, fontSize, fontFamily, color } = getStyle(text.parentElement as Element);
  context.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  context.fillStyle = color;
  const range = text.ownerDocument.createRange();
  // Text is drawn word by word, and split after dashes too, since a line may break there.
  for (const { 0: word, index } of text.data.matchAll(/[^\s–-]+[–-]?|[–-]/g)) {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const { left, top, width, height } = block.getBox(range);
    context.direction = getTextDirection(word);
    if (width) context.fillText(word, left, top + height / 2, width);
  }
}

/** Draws `element` recursively from its layout boxes, since there is no API that draws HTML on a canvas. */
function drawHtml(context: CanvasRenderingContext2D, element: Element, block: ImageBlock): void {
  const { left, top, width, height } = block.getBox(element);
  const { backgroundColor, borderTopColor, borderTopWidth, borderTopLeftRadius, visibility, opacity, overflowX } =
    getStyle(element);
  if (visibility !== "visible" || element.matches(CONTROL_SELECTOR)) return;
  context.save();
  context.globalAlpha *= Number(opacity);
  context.fillStyle = backgroundColor;
  context.beginPath();
  context.roundRect(left, top, width, height, Number.parseFloat(borderTopLeftRadius));
  context.fill();
  if (overflowX === "hidden") context.clip();
  context.fillStyle = borderTopColor;
  if (element.localName === "tr") context.fillRect(left, top, width, Number.parseFloat(borderTopWidth));
  if (element.localName === "canvas") context.drawImage(element as HTMLCanvasElement, left, top, width, height);
  const children =
    element.localName === "slot" ? (element as HTMLSlotElement).assignedNodes({ flatten: true }) : element.childNodes;
  for (const child of children) {
    if (child.nodeType === Node.TEXT_NODE) drawTextNode(context, child as Text, block);
    else if (child.nodeType === Node.ELEMENT_NODE) drawHtml(context, child as Element, block);
  }
  context.restore();
}

export const measureImageSize = (figure: FigureElement): Size => layOutBlocks(figure);

/** Draws `figure` on an opaque canvas of `size` CSS pixels, at `pixelRatio`. */
export function rasterizeFigure(figure: FigureElement, size: Size, pixelRatio: number): CanvasRenderingContext2D {
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(size.width * pixelRatio);
  canvas.height = Math.round(size.height * pixelRatio);
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.fillStyle = (figure.themeController.palette as Palette).paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(pixelRatio, pixelRatio);
  context.textBaseline = "middle";
  context.textAlign = "left";
  for (const block of layOutBlocks(figure).blocks) drawHtml(context, block.element, block);
  return context;
}

export function encodePng(figure: FigureElement): Promise<Blob> {
  figure.renderNow();
  const { canvas } = rasterizeFigure(figure, measureImageSize(figure), devicePixelRatio);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) =>
      blob
        ? resolve(blob)
        : reject(
            new Error(
              `canvas.toBlob returned null for a ${canvas.width}×${canvas.height} px canvas; it may exceed the browser’s size limit`,
            ),
          ),
    ),
  );
}
