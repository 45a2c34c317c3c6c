import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import {
  type FieldEvent,
  type Markup,
  renderButton,
  renderButtonRow,
  renderGroup,
  renderLabelledControl,
} from "../../element/widgets.js";
import { GridWorld } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { MAX_SIDE } from "./definition.js";
import type { MapEditor } from "./map-editor.js";
import type { Solution } from "./solution.js";

/** The canonical form of `text`. A `gym.make(…)` call is returned unchanged, since it also sets slip and rewards. */
export function normalizeMapText(text: string): string {
  return GridWorld.parseFrozenLake(text) ? text : GridWorld.clean(text);
}

/** Form fields for the map's size and text. */
export class MapForm {
  readonly #editor: MapEditor;
  /** Unsubmitted text. It persists across renders until it is submitted or discarded. */
  #draft?: string;

  constructor(editor: MapEditor) {
    this.#editor = editor;
  }

  #renderSizeField(label: string, value: number, resize: (map: string, length: number) => string): Markup {
    const handleChange = ({ target }: FieldEvent): void => {
      if (target.reportValidity()) this.#editor.editMap((map) => resize(map, target.valueAsNumber));
    };
    return renderLabelledControl(
      label,
      html`<input type="number" required min="1" max=${MAX_SIDE} .value=${String(value)} @change=${handleChange} />`,
    );
  }

  render({ formatMessage }: Localizer, { map, width, height }: Solution): Markup {
    const text = this.#draft ?? map.replaceAll("/", "\n");
    const updateDraft = ({ target }: FieldEvent): void => {
      this.#draft = target.value;
    };
    const discardDraft = (): void => {
      this.#draft = undefined;
    };
    const submitDraft = (): void => {
      if (this.#editor.editMap(() => normalizeMapText(this.#draft ?? text))) discardDraft();
    };
    return [
      renderGroup("controls", [
        this.#renderSizeField(formatMessage("grid.form.rows"), height, (current, rows) =>
          GridWorld.resize(current, rows, width),
        ),
        this.#renderSizeField(formatMessage("grid.form.columns"), width, (current, columns) =>
          GridWorld.resize(current, height, columns),
        ),
      ]),
      renderLabelledControl(
        formatMessage("grid.form.text"),
        html`<textarea dir="ltr" rows="5" wrap="off" spellcheck="false" .value=${live(text)} @input=${updateDraft}></textarea>`,
      ),
      renderButtonRow(
        renderButton(formatMessage("grid.form.submit"), submitDraft),
        this.#draft === undefined ? nothing : renderButton(formatMessage("grid.form.discard"), discardDraft),
      ),
    ];
  }
}
