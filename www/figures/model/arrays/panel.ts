// The panel `arrays`: heatmaps of A, B, C and D, with the controls that select a slice.

import { maxIndex, minIndex } from "d3-array";
import { html, nothing } from "lit";
import { clamp, type Point, type Size } from "../../../draw/geometry.js";
import { consumeNavigationKey } from "../../../element/keys.js";
import { createLayer } from "../../../element/layer.js";
import { getPanelPoint } from "../../../element/pointer.js";
import {
  type Markup,
  renderAlert,
  renderButton,
  renderButtonRow,
  renderLabelledControl,
  renderSelect,
  renderSwitch,
} from "../../../element/widgets.js";
import type { Localizer } from "../../../i18n/localizer.js";
import { memoize } from "../../../player/memoize.js";
import { setCssProperties } from "../css-properties.js";
import { ARRAY_NAMES, type ArrayName, type ModelContext } from "../definition.js";
import { createIndexChoices, type Factor, type LabeledModel } from "../labels.js";
import { computeStateLayout, HEADER_HEIGHT_PX } from "../state-layout.js";
import { paintTransitionArrows } from "./arrows.js";
import { CellEditor } from "./cell-editor.js";
import { findCellAt, getPreferredSize, type Heatmap, paintHeatmap } from "./heatmap.js";
import {
  type ArrayDescriptor,
  type AxisRole,
  createArrayDescriptor,
  createPreferenceHeatmaps,
  createPriorHeatmaps,
  createSliceHeatmaps,
  describeColumn,
  describeFixedAxes,
  describeInvalidSlice,
  getDefaultRoles,
  MAX_FACET_COUNT,
  parseRoles,
} from "./slices.js";

/** Above this many states a transition matrix's cells are too small to read, and `arrows="auto"` draws arrows. */
const MAX_MATRIX_STATE_COUNT = 12;
/** The options that refer to one array, and are cleared when another is selected. */
const CLEARED_SELECTION = { slice: "", column: 0, cell: [] };

/** An array and the role of each of its axes. */
interface SliceSelection {
  descriptor: ArrayDescriptor;
  roles: AxisRole[];
}

interface TabContent {
  controls?: Markup;
  heatmaps: Heatmap[];
  /** Renders one of `heatmaps` while they are not being edited. */
  renderHeatmap(heatmap: Heatmap, index: number): Markup;
  /** The value of the option `slice` that keeps these heatmaps displayed when the belief changes. */
  slice?: string;
  caption: string;
}

function findNearestState(factor: Factor, panelSize: Size, [x, y]: Point): number {
  const { getCellCenter } = computeStateLayout(factor, panelSize);
  return minIndex(factor.states, (_, state) => Math.hypot(getCellCenter(state)[0] - x, getCellCenter(state)[1] - y));
}

function getArrowsSize([rowCount, columnCount]: [number, number]): Size {
  const cellSide = 160 / Math.max(rowCount, columnCount);
  return { width: Math.max(120, cellSide * columnCount), height: HEADER_HEIGHT_PX + cellSide * rowCount };
}

const getPanelName = (index: number): string => (index ? `arrays arrays-${index}` : "arrays");

function renderHeatmapContainer({ width, height }: Size, panel: Markup, columnText?: string): Markup {
  return html`<div class="heatmap" ${setCssProperties({ "--width": `${width}px`, "--min-height": `${height}px` })}>
    ${panel} ${columnText && html`<small data-pictured>${columnText}</small>`}
  </div>`;
}

export class ArraysPanel {
  readonly #context: ModelContext;
  readonly #getDescriptor = memoize(createArrayDescriptor);
  /** `_version` changes whenever the array's values may have. */
  readonly #getSliceHeatmaps = memoize(
    (intl: Localizer, descriptor: ArrayDescriptor, rolesJson: string, isInitial: boolean, _version: unknown) =>
      createSliceHeatmaps(intl, this.#context.run.simulation, descriptor, JSON.parse(rolesJson), isInitial),
  );
  readonly #getPreferenceHeatmaps = memoize(
    (intl: Localizer, model: LabeledModel, overridesJson: string, includesZeros: boolean) =>
      createPreferenceHeatmaps(intl, model, JSON.parse(overridesJson), includesZeros),
  );
  readonly #getPriorHeatmaps = memoize(createPriorHeatmaps);

  constructor(context: ModelContext) {
    this.#context = context;
  }

  get #intl(): Localizer {
    return this.#context.intl;
  }

  /** "across" and "each" are exclusive. The axis that loses one takes the previous role of `axis`, or else index 0. */
  #setAxisRole({ descriptor, roles }: SliceSelection, axis: number, role: AxisRole): void {
    const previousRole = roles[axis];
    const newRoles = roles.map((otherRole, otherAxis) => {
      if (otherRole !== role || typeof role === "number") return otherRole;
      const canFacet = descriptor.axes[otherAxis].labels.length <= MAX_FACET_COUNT;
      return previousRole === "across" || (previousRole === "each" && canFacet) ? previousRole : 0;
    });
    this.#context.options.update({ slice: newRoles.with(axis, role).join(" "), column: 0 });
  }

  #renderAxisSelect(selection: SliceSelection, axis: number): Markup {
    const { axes } = selection.descriptor;
    const { title, labels } = axes[axis];
    if (labels.length === 1 || axes.filter((other) => other.labels.length > 1).length === 1) return nothing;
    // Indices are prefixed with "#", because integer keys would be ordered before "across" and "each".
    const choices = {
      across: this.#intl.formatMessage("model.arrays.across"),
      ...(labels.length <= MAX_FACET_COUNT && { each: this.#intl.formatMessage("model.arrays.each") }),
      ...Object.fromEntries(labels.map((label, index) => [`#${index}`, label])),
    };
    const onSelect = (value: string): void =>
      this.#setAxisRole(selection, axis, value === "across" || value === "each" ? value : Number(value.slice(1)));
    const role = selection.roles[axis];
    return renderLabelledControl(
      title,
      renderSelect(
        this.#intl.formatMessage("model.arrays.sliceBy", { axis: title }),
        choices,
        typeof role === "number" ? `#${role}` : role,
        onSelect,
      ),
    );
  }

  /** An overlay that selects a column by pointer or keyboard. */
  #renderColumnSlider(
    heatmap: Heatmap,
    column: number,
    columnText: string,
    findColumn: (point: Point) => number,
  ): Markup {
    const { options } = this.#context;
    const maxColumn = heatmap.columns.labels.length - 1;
    const selectColumn = (index: number): void => options.update({ column: clamp(index, 0, maxColumn) + 1 });
    const onPointer = (event: PointerEvent): void => selectColumn(findColumn(getPanelPoint(event)));
    const onKeyDown = (event: KeyboardEvent): void => {
      const [dx, dy] = consumeNavigationKey(event) ?? [0, 0];
      // Read from the option, because key events may arrive faster than renders.
      if (dx || dy) selectColumn((options.values.column || column + 1) - 1 + dx - dy);
    };
    return html`<div class="cover" role="slider" tabindex="0" aria-label=${this.#intl.formatMessage("model.arrays.columnSlider", { title: heatmap.title })} aria-valuemin="0"
      aria-valuemax=${maxColumn} aria-valuenow=${column} aria-valuetext=${columnText}
      @pointermove=${onPointer} @pointerdown=${onPointer} @keydown=${onKeyDown}></div>`;
  }

  /** The option `column` as an index, or else the column that contains the most probable state. */
  #getSelectedColumn({ descriptor, roles }: SliceSelection, heatmap: Heatmap): number {
    const { options, run } = this.#context;
    const columnCount = heatmap.columns.labels.length;
    if (options.values.column) return Math.min(options.values.column, columnCount) - 1;
    const columnAxis = descriptor.axes[roles.indexOf("across")];
    if (columnAxis?.factor === undefined) return 0;
    const poolSize = Math.ceil(columnAxis.labels.length / columnCount);
    return Math.floor(maxIndex(run.observation.beliefs[columnAxis.factor]) / poolSize);
  }

  #renderStaticHeatmap(heatmap: Heatmap, index: number): Markup {
    const layers = [createLayer(paintHeatmap, { heatmap })];
    const panel = this.#context.renderDynamicPanel(getPanelName(index), heatmap.title, layers);
    return renderHeatmapContainer(getPreferredSize(heatmap), panel);
  }

  #renderEditableHeatmap(editor: CellEditor, heatmap: Heatmap, index: number): Markup {
    const [row, column] = editor.selection.index === index ? editor.selection.cell : [];
    const layers = [createLayer(paintHeatmap, { heatmap, row, column })];
    const panel = this.#context.renderDynamicPanel(getPanelName(index), heatmap.title, layers, (size) =>
      editor.renderOverlay(index, size),
    );
    return renderHeatmapContainer(getPreferredSize(heatmap), panel);
  }

  /** With `arrowFactor`, the slice is drawn as arrows on that factor's grid. */
  #renderSlice(selection: SliceSelection, heatmap: Heatmap, index: number, arrowFactor?: Factor): Markup {
    const column = this.#getSelectedColumn(selection, heatmap);
    const columnText = describeColumn(this.#intl, heatmap, column, selection.descriptor.array);
    const layer = arrowFactor
      ? createLayer(paintTransitionArrows, { heatmap, column, factor: arrowFactor })
      : createLayer(paintHeatmap, { heatmap, column });
    const label = this.#intl.formatMessage("model.arrays.description", {
      title: heatmap.title,
      rows: heatmap.rows.title,
      columns: heatmap.columns.title,
    });
    const panel = this.#context.renderDynamicPanel(getPanelName(index), label, [layer], (panelSize) =>
      this.#renderColumnSlider(heatmap, column, columnText, (point) =>
        arrowFactor ? findNearestState(arrowFactor, panelSize, point) : findCellAt(heatmap, panelSize, point)[1],
      ),
    );
    const size = arrowFactor?.grid ? getArrowsSize(arrowFactor.grid) : getPreferredSize(heatmap);
    return renderHeatmapContainer(size, panel, columnText);
  }

  #getSlicedTabContent(model: LabeledModel, array: "A" | "B"): TabContent {
    const { options, run } = this.#context;
    const owners = array === "A" ? model.modalities : model.factors;
    const index = Math.min(options.values.arrayIndex, owners.length - 1);
    const descriptor = this.#getDescriptor(this.#intl, model, array, index);
    const sliceText = options.values.slice;
    const selectedRoles = parseRoles(descriptor, sliceText);
    const roles = selectedRoles ?? getDefaultRoles(descriptor, run.observation.beliefs);
    const selection = { descriptor, roles };
    const { hasCounts } = owners[index];
    const { editing } = options.values;
    const heatmaps = this.#getSliceHeatmaps(
      this.#intl,
      descriptor,
      JSON.stringify(roles),
      editing,
      hasCounts && !editing && run.observation,
    );

    const factor = array === "B" ? model.factors[index] : undefined;
    // Arrows need one column for each of the factor's own states, without pooling.
    const supportsArrows = !editing && Boolean(factor?.grid) && heatmaps[0].columns.labels === factor?.states;
    const arrowMode = options.values.arrows;
    const prefersArrows =
      arrowMode === "auto" ? descriptor.rows.labels.length > MAX_MATRIX_STATE_COUNT : arrowMode === "on";
    const arrowFactor = supportsArrows && prefersArrows ? factor : undefined;
    const onArrowsChange = (isOn: boolean): void => options.update({ arrows: isOn ? "on" : "off" });

    const ownerLabel = this.#intl.formatMessage(array === "A" ? "model.arrays.sense" : "model.arrays.factor");
    const ownerSelect = renderSelect(
      ownerLabel,
      createIndexChoices(owners.map(({ name }) => name)),
      String(index),
      (value) => options.update({ arrayIndex: Number(value), ...CLEARED_SELECTION }),
    );
    const { formatMessage } = this.#intl;
    const captions = [
      formatMessage(arrowFactor ? "model.arrays.arrowsCaption" : "model.arrays.caption", { array }),
      hasCounts && !arrowFactor
        ? formatMessage(editing ? "model.edit.initialCaption" : "model.arrays.countsCaption")
        : "",
      describeFixedAxes(this.#intl, descriptor, roles),
    ];
    const arrowsField = {
      kind: "flag",
      default: true,
      label: formatMessage("model.arrays.arrows"),
      meaning: formatMessage("model.arrays.arrowsHint"),
    } as const;
    return {
      controls: html`<div class="controls">
        ${owners.length > 1 ? renderLabelledControl(ownerLabel, ownerSelect) : nothing}
        ${roles.map((_, axis) => this.#renderAxisSelect(selection, axis))}
        ${supportsArrows ? renderSwitch(arrowsField, prefersArrows, onArrowsChange) : nothing}
      </div>
      ${sliceText.trim() && !selectedRoles ? renderAlert(describeInvalidSlice(descriptor, sliceText)) : nothing}`,
      heatmaps,
      renderHeatmap: (heatmap, facet) => this.#renderSlice(selection, heatmap, facet, arrowFactor),
      slice: roles.join(" "),
      caption: captions.filter(Boolean).join(" "),
    };
  }

  #getTabContent(model: LabeledModel, array: ArrayName): TabContent {
    if (array === "A" || array === "B") return this.#getSlicedTabContent(model, array);
    const { preferences } = this.#context.run.settings;
    const heatmaps =
      array === "C"
        ? this.#getPreferenceHeatmaps(
            this.#intl,
            model,
            JSON.stringify(preferences),
            this.#context.options.values.editing,
          )
        : this.#getPriorHeatmaps(this.#intl, model);
    return {
      heatmaps,
      renderHeatmap: (heatmap, index) => this.#renderStaticHeatmap(heatmap, index),
      caption: this.#intl.formatMessage("model.arrays.caption", { array }),
    };
  }

  render(model: LabeledModel): Markup {
    const { options } = this.#context;
    const selectedArray = options.values.array;
    const { controls, heatmaps, renderHeatmap, caption, slice } = this.#getTabContent(model, selectedArray);
    const { editing } = options.values;
    const editor = editing ? new CellEditor(this.#context, heatmaps, slice) : undefined;
    const onEditingChange = (isOn: boolean): void => {
      this.#context.player?.pause();
      options.update({ editing: isOn });
    };
    const editingSwitch = renderSwitch(this.#context.controls.getField("editing"), editing, onEditingChange);
    const renderEach = editor
      ? (heatmap: Heatmap, index: number) => this.#renderEditableHeatmap(editor, heatmap, index)
      : renderHeatmap;
    const renderTab = (array: ArrayName): Markup => {
      const onClick = (): void => options.update({ array, arrayIndex: 0, ...CLEARED_SELECTION });
      return renderButton(this.#intl.formatMessage("model.arrays.tab", { array }), onClick, {
        pressed: array === selectedArray,
      });
    };
    return html`<div class="arrays-panel" role="group" aria-label=${this.#intl.formatMessage("model.arrays.group")}>
      ${renderButtonRow(ARRAY_NAMES.map(renderTab), editingSwitch)} ${controls}
      <p class="muted" data-pictured><b>${selectedArray}.</b> ${caption}</p>
      <div class="heatmaps">${heatmaps.map(renderEach)}</div>
      ${editor?.render()}
    </div>`;
  }
}
