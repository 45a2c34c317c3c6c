import { html } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { clamp, type Point, type Size } from "../../draw/geometry.js";
import { consumeNavigationKey } from "../../element/keys.js";
import { createDragListener } from "../../element/pointer.js";
import { formatError } from "../../element/serialization.js";
import { type Markup, renderButton } from "../../element/widgets.js";
import { GridWorld } from "../../engine/index.js";
import type { GestureId } from "../../player/undo-history.js";
import { type GridContext, validateMapSize } from "./definition.js";
import { computeLayout } from "./layout.js";
import { getCoordinates, type Solution } from "./solution.js";

type Tool = Exclude<GridContext["options"]["values"]["tool"], "auto">;

/** The map symbol that each tool paints, which is also its keyboard shortcut. `inspect` only selects. */
const TOOL_SYMBOLS: Record<Tool, string> = { inspect: "", wall: "X", pit: "H", goal: "G", start: "S", erase: "." };
const TOOLS = Object.keys(TOOL_SYMBOLS) as Tool[];

/** The cell at [column, row], clamped to the map. */
const getClampedCell = ({ width, height }: Size, [column, row]: Point): number =>
  clamp(row, 0, height - 1) * width + clamp(column, 0, width - 1);

/** Pointer and keyboard input for selecting a cell and painting the map. */
export class MapEditor {
  readonly #context: GridContext;
  readonly #onStrokeEnd: () => void;
  /** While true, the selected cell is outlined even without the Bellman panel. */
  #isUsingKeyboard = false;
  /** The solution before the last stroke, and the run's `userEditVersion` after it. */
  #lastStroke?: { gesture: GestureId; baseline?: Solution; userEditVersion: number };

  /** `onStrokeEnd` is called only for a stroke that changed the map. */
  constructor(context: GridContext, onStrokeEnd: () => void) {
    this.#context = context;
    this.#onStrokeEnd = onStrokeEnd;
  }

  /** `inspect` is available only with the Bellman panel, which displays the selected cell. */
  get #availableTools(): Tool[] {
    return TOOLS.filter((tool) => tool !== "inspect" || this.#context.options.showsPanel("bellman"));
  }

  get #activeTool(): Tool {
    const { options } = this.#context;
    if (!options.showsPanel("tools")) return "inspect";
    const tools = this.#availableTools;
    return tools.find((tool) => tool === options.values.tool) ?? tools[0];
  }

  /** The solution before the last stroke, unless the user has edited the run since. */
  get baseline(): Solution | undefined {
    const stroke = this.#lastStroke;
    return stroke?.userEditVersion === this.#context.run.userEditVersion ? stroke.baseline : undefined;
  }

  getSelectedCell(solution: Solution): number {
    const [row, column = 1] = this.#context.options.values.cell;
    return row ? getClampedCell(solution, [column - 1, row - 1]) : (solution.start ?? 0);
  }

  /** The selected cell, if the keyboard or the Bellman panel is using it. */
  getOutlinedCell(solution: Solution): number | undefined {
    const isVisible = this.#isUsingKeyboard || this.#context.options.showsPanel("bellman");
    return isVisible ? this.getSelectedCell(solution) : undefined;
  }

  #selectCell(solution: Solution, cell: number): void {
    const [column, row] = getCoordinates(solution, cell);
    this.#context.options.update({ cell: [row + 1, column + 1] });
  }

  /** Replaces the map with `transform(map)`, and pauses at its last sweep. Returns whether the new map was valid. */
  editMap(transform: (map: string) => string, gesture?: GestureId): boolean {
    const { run, player, intl } = this.#context;
    try {
      run.edit((grid) => {
        const map = transform(grid.settings.map);
        validateMapSize(map);
        grid.configure({ map });
        grid.seek(grid.declaration.maxSteps);
      }, gesture);
    } catch (error) {
      run.reportError(new Error(intl.formatMessage("grid.map.invalid", { reason: formatError(error) })));
      return false;
    }
    player?.pause();
    return true;
  }

  #applyTool(tool: Tool, solution: Solution, from: number, to: number, gesture: GestureId): void {
    const { run } = this.#context;
    const map = GridWorld.clean(run.simulation.settings.map);
    const paintedMap = tool === "inspect" ? map : GridWorld.paint(map, from, to, TOOL_SYMBOLS[tool]);
    if (this.getOutlinedCell(solution) !== undefined) this.#selectCell(solution, to);
    if (paintedMap === map) return;
    // A stroke made before convergence keeps the last converged solution as its baseline.
    const baseline = solution.converged ? solution : this.baseline;
    if (!this.editMap(() => paintedMap, gesture)) return;
    this.#lastStroke = { gesture, baseline, userEditVersion: run.userEditVersion };
  }

  #endStroke(gesture: GestureId): void {
    if (this.#lastStroke?.gesture === gesture) this.#onStrokeEnd();
  }

  #findToolForKey(key: string): Tool | undefined {
    if (key === " " || key === "Enter") return this.#activeTool;
    if (key === "Delete" || key === "Backspace") return "erase";
    return TOOLS.find((tool) => TOOL_SYMBOLS[tool] === key.toUpperCase());
  }

  #handleKeyDown(event: KeyboardEvent, solution: Solution): void {
    const cell = this.getSelectedCell(solution);
    const offset = consumeNavigationKey(event);
    this.#isUsingKeyboard = true;
    if (offset) {
      const [column, row] = getCoordinates(solution, cell);
      this.#selectCell(solution, getClampedCell(solution, [column + offset[0], row + offset[1]]));
      return;
    }
    const tool = this.#findToolForKey(event.key);
    if (event.ctrlKey || event.metaKey || event.altKey || !tool) return;
    event.preventDefault();
    const gesture = Symbol("key");
    this.#applyTool(tool, solution, cell, cell, gesture);
    this.#endStroke(gesture);
  }

  #handlePointerDown(event: PointerEvent, size: Size, solution: Solution): void {
    const { toCoordinates } = computeLayout(size, solution);
    const findCell = (point: Point): number | undefined => {
      const [column, row] = toCoordinates(point);
      const isInside = column >= 0 && column < solution.width && row >= 0 && row < solution.height;
      return isInside ? row * solution.width + column : undefined;
    };
    createDragListener((start) => {
      const gesture = Symbol("stroke");
      // A touch may become a vertical scroll, so it paints only once it is a tap or has moved horizontally.
      const mayScroll = event.pointerType === "touch";
      let lastCell: number | undefined;
      const extendStroke = (point: Point): void => {
        const cell = findCell(point);
        // A fast drag skips cells between pointer events, so the whole line from `lastCell` is painted.
        if (cell !== undefined && cell !== lastCell)
          this.#applyTool(this.#activeTool, solution, lastCell ?? cell, cell, gesture);
        lastCell = cell;
      };
      this.#isUsingKeyboard = false;
      if (!mayScroll) extendStroke(start);
      return {
        move: (point) => {
          if (mayScroll && lastCell === undefined) extendStroke(start);
          extendStroke(point);
        },
        end: (hasMoved, isCancelled) => {
          if (!hasMoved && !isCancelled) extendStroke(start);
          this.#endStroke(gesture);
        },
      };
    })(event);
  }

  /** The transparent element over the canvas that receives pointer and keyboard events. */
  renderOverlay(size: Size, solution: Solution): Markup {
    const classes = classMap({ cover: true, painting: this.#activeTool !== "inspect" });
    const handleFocusChange = (event: Event): void => {
      this.#isUsingKeyboard = event.type === "focus" && (event.target as Element).matches(":focus-visible");
      this.#context.requestUpdate();
    };
    return html`<div class=${classes} role="application" tabindex="0"
      aria-label=${this.#context.intl.formatMessage("grid.map.instructions")}
      @focus=${handleFocusChange} @blur=${handleFocusChange}
      @pointerdown=${(event: PointerEvent) => this.#handlePointerDown(event, size, solution)}
      @keydown=${(event: KeyboardEvent) => this.#handleKeyDown(event, solution)}></div>`;
  }

  renderToolButtons(): Markup {
    return this.#availableTools.map((tool) => {
      const selectTool = (): void => this.#context.options.update({ tool });
      return renderButton(this.#context.intl.formatMessage(`grid.tool.${tool}`), selectTool, {
        pressed: this.#activeTool === tool,
      });
    });
  }
}
