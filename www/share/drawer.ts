import { nothing, type ReactiveController } from "lit";
import type { FigureElement } from "../element/figure-element.js";
import { toKebabCase } from "../element/serialization.js";
import { type Markup, renderButton, renderButtonRow, renderSelect } from "../element/widgets.js";
import type { PlainMessageKey } from "../i18n/localizer.js";
import { type CsvRows, createCsvBlob, type Progress } from "./csv.js";
import type { Snippet } from "./embed.js";
import { ExportController, type Exporter } from "./export-controller.js";
import {
  type ExportResult,
  exportEmbedCode,
  exportGif,
  exportHistory,
  exportIframeCode,
  exportLink,
  exportPage,
  exportPng,
  getSiteUrl,
} from "./exporters.js";

/** The key of an export button's label. Its last segment is a CSV file's name. */
type ExportKey = PlainMessageKey & `${string}.export.${string}`;

/** It is called once the figure's jobs are complete. A table of steps ends at `lastStep`. */
export type TableExporter = (progress: Progress, lastStep: number) => CsvRows | Promise<CsvRows>;

export type Tables = Partial<Record<ExportKey, TableExporter>>;

/** Factories of additional downloads. */
export type Files = Partial<Record<ExportKey, () => File>>;

/** The exports that are meaningful for the figure's current view. */
export interface ExportOptions {
  tables?: Tables;
  files?: Files;
  /** False if the visible panels do not depend on the step. Removes the GIF. */
  hasAnimation?: boolean;
  /** False if the view does not show the run's steps. Removes the CSV of the history. */
  hasHistory?: boolean;
}

/** The "Share" drawer. */
export class ShareDrawer implements ReactiveController {
  readonly #figure: FigureElement;
  readonly #exportController: ExportController;
  /** Whether exports extend to the player's `endStep`, and not only to its `lastShownStep`. Undefined until chosen. */
  #exportsToEnd?: boolean;

  constructor(figure: FigureElement) {
    this.#figure = figure;
    this.#exportController = new ExportController(figure);
    figure.addController(this);
  }

  /** Scrolls a new result into view, since it may extend past an iframe's edge, unless the figure is off screen. */
  hostUpdated(): void {
    const drawer = this.#exportController.consumeMessageChange() && this.#figure.renderRoot.querySelector(".drawer");
    if (drawer && this.#figure.isVisible) drawer.lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  hostDisconnected(): void {
    this.#exportController.clear();
  }

  /** The last step of a GIF or a CSV. For a run with no displayed steps, the default is the end step. */
  get #lastStep(): number {
    const { player, run } = this.#figure;
    if (!player) return run.observation.step;
    return (this.#exportsToEnd ?? player.lastShownStep === 0) ? player.endStep : player.lastShownStep;
  }

  #renderRangeSelect(): Markup {
    const { player, intl } = this.#figure;
    if (!player || player.lastShownStep >= player.endStep) return nothing;
    const choices = {
      shown: intl.formatMessage(intl.getFigureKey("common.time.exportShown"), { count: player.lastShownStep }),
      all: intl.formatMessage(intl.getFigureKey("common.time.exportAll"), { count: player.endStep }),
    };
    return renderSelect(
      intl.formatMessage("share.range"),
      choices,
      this.#lastStep === player.endStep ? "all" : "shown",
      (choice) => {
        this.#exportsToEnd = choice === "all";
      },
    );
  }

  #renderTableButton(key: ExportKey, getRows: TableExporter): Markup {
    const fileName = `freewheel-${this.#figure.definition.name}-${toKebabCase(key.split(".export.")[1])}.csv`;
    return renderButton(this.#figure.intl.formatMessage(key), () =>
      this.#exportController.download(fileName, async (progress) => {
        await this.#figure.scheduler.completeTasks(progress.signal);
        return { blob: createCsvBlob(await getRows(progress, this.#lastStep)) };
      }),
    );
  }

  #downloadFile(file: File): Promise<void> {
    return this.#exportController.download(file.name, () => ({ blob: file }));
  }

  render({ tables = {}, files = {}, hasAnimation = true, hasHistory = true }: ExportOptions): Markup {
    const figure = this.#figure;
    const exportController = this.#exportController;
    const { formatMessage } = figure.intl;
    const renderCopyButton = (format: "link" | "embed" | "iframe", exporter: Exporter<Snippet>): Markup =>
      renderButton(formatMessage(`share.${format}`), () =>
        exportController.copy(format === "link" ? "link" : "code", exporter),
      );
    const renderDownloadButton = (
      extension: "html" | "png" | "gif" | "csv",
      exporter: Exporter<ExportResult>,
    ): Markup =>
      renderButton(formatMessage(`share.${extension}`), () =>
        exportController.download(`freewheel-${figure.definition.name}.${extension}`, exporter),
      );
    const hasSite = getSiteUrl(figure) !== "";
    const hasSteps = (figure.player?.endStep ?? this.#lastStep) > 0;
    const canExportGif = hasAnimation && hasSteps && figure.player !== undefined;
    const canExportHistory = hasHistory && hasSteps;
    return [
      renderButtonRow(
        hasSite ? renderCopyButton("link", () => exportLink(figure)) : nothing,
        renderCopyButton("embed", ({ signal }) => exportEmbedCode(figure, signal)),
        hasSite ? renderCopyButton("iframe", ({ signal }) => exportIframeCode(figure, signal)) : nothing,
        renderDownloadButton("html", () => exportPage(figure)),
      ),
      renderButtonRow(
        renderDownloadButton("png", () => exportPng(figure)),
        canExportGif ? renderDownloadButton("gif", (progress) => exportGif(figure, this.#lastStep, progress)) : nothing,
        canExportHistory
          ? renderDownloadButton("csv", (progress) => exportHistory(figure, this.#lastStep, progress))
          : nothing,
        Object.entries(tables).map(([key, getRows]) => getRows && this.#renderTableButton(key as ExportKey, getRows)),
        Object.entries(files).map(
          ([key, createFile]) =>
            createFile && renderButton(formatMessage(key as ExportKey), () => this.#downloadFile(createFile())),
        ),
        canExportGif || canExportHistory ? this.#renderRangeSelect() : nothing,
      ),
      exportController.render(),
    ];
  }
}
