// One exporter for each format of the Share drawer.

import { getScriptUrl, readInlineScript } from "#assets";
import type { FigureElement } from "../element/figure-element.js";
import { createSimulation } from "../player/run-store.js";
import { collectHistoryRows, createCsvBlob, type Progress } from "./csv.js";
import {
  formatElementHtml,
  formatIframeHtml,
  formatPageHtml,
  formatScriptHtml,
  getDirectoryUrl,
  type Snippet,
  wrapInContainer,
} from "./embed.js";
import { writeLink } from "./link.js";
import { withOffscreenClone } from "./offscreen-clone.js";
import { formatResponsiveHeight, measureHeightBreakpoints } from "./placeholder-height.js";
import { getStateAttributes } from "./state-attributes.js";

/** An exported file, and an optional note for the reader. */
export interface ExportResult {
  blob: Blob;
  note?: string;
}

/** The directory URL of the `site` option, or "" if it is not set. */
export function getSiteUrl(figure: FigureElement): string {
  const site = figure.options.values.site;
  return site && getDirectoryUrl(site, figure.ownerDocument.baseURI);
}

/** By default the link opens paused at the current step. */
export function exportLink(figure: FigureElement, autoplay = false): Snippet {
  const hash = writeLink(figure.definition.name, getStateAttributes(figure, { autoplay }));
  if (!hash) throw new Error(figure.intl.formatMessage("share.linkTooLong"));
  return { code: `${getSiteUrl(figure)}figure.html${hash}` };
}

/** The embedded figure autoplays if `figure` is playing. */
export async function exportEmbedCode(figure: FigureElement, signal: AbortSignal): Promise<Snippet> {
  const { code, advice } = formatScriptHtml(figure.intl, getScriptUrl(), getSiteUrl(figure));
  const attributes = getStateAttributes(figure, { autoplay: figure.playing, site: advice ? "" : getSiteUrl(figure) });
  const style = `display:block;min-height:${formatResponsiveHeight(await measureHeightBreakpoints(figure, signal))}`;
  return {
    code: `${code}\n${wrapInContainer(formatElementHtml(figure.definition.name, [...attributes, ["style", style]], figure.localizedTitle))}`,
    advice,
  };
}

export async function exportIframeCode(figure: FigureElement, signal: AbortSignal): Promise<Snippet> {
  const url = exportLink(figure, figure.playing).code;
  const breakpoints = await measureHeightBreakpoints(figure, signal);
  return formatIframeHtml(
    figure.intl,
    url,
    figure.localizedTitle,
    breakpoints[0].height,
    formatResponsiveHeight(breakpoints),
  );
}

export async function exportPage(figure: FigureElement): Promise<ExportResult> {
  const title = figure.localizedTitle;
  const element = formatElementHtml(
    figure.definition.name,
    getStateAttributes(figure, { autoplay: figure.playing }),
    title,
  );
  return {
    blob: new Blob([formatPageHtml(title, figure.localeController.locale, element, await readInlineScript())], {
      type: "text/html",
    }),
  };
}

export async function exportHistory(
  figure: FigureElement,
  lastStep: number,
  progress: Progress,
): Promise<ExportResult> {
  const simulation = createSimulation(figure.definition, { ...figure.run.savedRun, step: 0 });
  try {
    return { blob: createCsvBlob(await collectHistoryRows(simulation, lastStep, progress)) };
  } finally {
    simulation.free();
  }
}

const loadImageEncoders = () => import("./images/index.js");

export async function exportPng(figure: FigureElement): Promise<ExportResult> {
  return { blob: await (await loadImageEncoders()).encodePng(figure) };
}

export function exportGif(figure: FigureElement, lastStep: number, progress: Progress): Promise<ExportResult> {
  return withOffscreenClone(figure, async (clone) => {
    if (!clone.player) throw new Error("this figure has no animation");
    const { blob, speedup } = await (await loadImageEncoders()).encodeGif(clone, clone.player, lastStep, progress);
    const factor = figure.intl.formatSignificant(speedup, 2);
    return { blob, note: speedup > 1.05 ? figure.intl.formatMessage("share.gifSpeedup", { factor }) : "" };
  });
}
