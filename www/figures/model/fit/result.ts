// The result of fitting one or more subjects: the selected one's posterior and estimates, and a table of all.

import { html, nothing } from "lit";
import { createLayer } from "../../../element/layer.js";
import { type Markup, renderButton, renderButtonRow } from "../../../element/widgets.js";
import type { Fit, SubjectFits } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";
import { memoize } from "../../../player/memoize.js";
import { createCsvBlob } from "../../../share/csv.js";
import { ExportController } from "../../../share/export-controller.js";
import type { ModelContext } from "../definition.js";
import { type LabeledModel, shortenLabel } from "../labels.js";
import { setParameters } from "../parameter-controls.js";
import { paintPosterior } from "../plots/posterior.js";
import { describeFit, describeLikelihood } from "./messages.js";
import { renderEstimates, renderSubjects } from "./tables.js";
import { createPosteriorViews } from "./views.js";

/** Who made the choices. The true parameters are known only for "agent". */
export type ChoiceAuthor = "log" | "agent" | "reader" | "both" | "file";

export class FitResult {
  readonly #context: ModelContext;
  readonly #exportController: ExportController;
  readonly #getTruth = memoize((model: LabeledModel, { names }: Fit) =>
    names.map((name) => model.parameters.find((parameter) => parameter.name === name)?.value as number),
  );
  readonly #getViews = memoize(createPosteriorViews);
  readonly #renderSubjects = memoize((intl: Localizer, { subjects }: SubjectFits, selectedIndex: number) =>
    renderSubjects(intl, subjects, selectedIndex, (index) => this.#context.options.update({ subject: index + 1 })),
  );

  constructor(context: ModelContext) {
    this.#context = context;
    this.#exportController = new ExportController(context);
  }

  #renderPlots(fit: Fit, truth?: number[]): Markup {
    const { intl } = this.#context;
    return this.#getViews(intl, fit, truth).map((view, index) => {
      const parameters = [view.x, view.y].flatMap((axis) => (axis ? shortenLabel(axis.label) : []));
      const label = intl.formatMessage("model.fit.plot", { parameters });
      const panel = this.#context.renderDynamicPanel(`posterior posterior-${index}`, label, [
        createLayer(paintPosterior, view),
      ]);
      return html`<div class=${view.y ? "posterior-map" : "posterior-curve"}>${panel}</div>`;
    });
  }

  #describeSource(author: ChoiceAuthor, subjectName: string, { choiceCount }: Fit): string {
    const { intl, options } = this.#context;
    if (subjectName) return intl.formatMessage("model.fit.subject", { choiceCount, name: shortenLabel(subjectName) });
    const { choicesName } = options.values;
    if (author === "file" && choicesName)
      return intl.formatMessage("model.fit.file", { choiceCount, name: shortenLabel(choicesName) });
    return intl.formatMessage("model.fit.source", { choiceCount, author });
  }

  render(model: LabeledModel, fits: SubjectFits, author: ChoiceAuthor): Markup {
    const { intl, options } = this.#context;
    const { subjects, table } = fits;
    const index = Math.min(options.values.subject, subjects.length) - 1;
    const { name, fit } = subjects[index];
    const truth = author === "agent" ? this.#getTruth(model, fit) : undefined;
    const applyBest = (): void =>
      setParameters(this.#context, model, new Map(fit.names.map((parameter, axis) => [parameter, fit.best[axis]])));
    const download = (): unknown =>
      this.#exportController.download("freewheel-model-fits.csv", () => ({ blob: createCsvBlob(table) }));
    return html`<div class="fit-plots">
        ${this.#renderPlots(fit, truth)}
        <div class="fit-text">
          <p role="status" data-pictured><b>${this.#describeSource(author, name, fit)}</b> ${describeFit(intl, fit)}</p>
          ${renderEstimates(intl, fit, truth)}
          <small data-pictured>${describeLikelihood(intl, fit)}</small>
          ${renderButtonRow(
            truth ? nothing : renderButton(intl.formatMessage("model.fit.apply"), applyBest),
            renderButton(intl.formatMessage("model.fit.download"), download),
          )}
          ${this.#exportController.render()}
        </div>
      </div>
      ${subjects.length > 1 || name ? this.#renderSubjects(intl, fits, index) : nothing}`;
  }
}
