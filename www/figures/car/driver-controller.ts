import { type Markup, renderLabelledControl, renderSelect } from "../../element/widgets.js";
import type { MountainCarInput, Value } from "../../engine/index.js";
import type { Player } from "../../player/player.js";
import { ControllerRunner } from "./controller-runner.js";
import type { CarContext } from "./definition.js";
import type { ManualDriver, NamedDriver } from "./drivers.js";
import { isDrivingInput } from "./driving-input.js";
import { HillHold } from "./hill-hold.js";
import { Pedals } from "./pedals.js";

const CONTROLLER_OPTION = "controller";
const MENU_OPTIONS = ["active", "rxinfer", "naive", "manual", CONTROLLER_OPTION] as const;

/** Tracks the driver (an agent, the pedals or a user's controller), and applies edits as that driver requires. */
export class DriverController {
  readonly pedals: Pedals;
  readonly runner: ControllerRunner;
  readonly #context: CarContext;
  readonly #player: Player;

  constructor(context: CarContext, player: Player) {
    this.#context = context;
    this.#player = player;
    this.runner = new ControllerRunner(context.run, player);
    this.pedals = new Pedals(context, player, () => this.isReaderDriving);
    new HillHold(context);
    context.run.setInputSource(this.runner);
  }

  /** Whether forces come from inputs: from the pedals or from a controller. */
  get isManual(): boolean {
    return this.#context.run.currentSettings.agent === "manual";
  }

  get isReaderDriving(): boolean {
    return this.isManual && !this.runner.isDriving;
  }

  get manualDriver(): ManualDriver {
    if (this.runner.isDriving) return "controller";
    const { inputs } = this.#context.run;
    if (inputs.find(isDrivingInput)?.[1] !== "force") return "reader";
    // A link stores a controller's forces without its code.
    const isReplay = !this.runner.hasHadController && !inputs.some(([, name]) => name === "pedal");
    return isReplay ? "controller" : "unknown";
  }

  get namedDriver(): NamedDriver {
    const { agent } = this.#context.run.settings;
    return agent === "manual" ? this.manualDriver : agent;
  }

  /** Whether the run is manual and has no pedal or force input yet. */
  get isAwaitingFirstInput(): boolean {
    return this.isManual && !this.#context.run.inputs.some(isDrivingInput);
  }

  /** Records `input` at the playhead, and reapplies the held pedal. */
  act(input: Partial<MountainCarInput>, gesture: string): void {
    if (this.#context.run.tryEdit((car) => car.act(input), gesture)) this.pedals.sync();
  }

  /** Before the first step this changes the initial setting, so that the run can still score. */
  moveGoal(goal: number): void {
    const { run } = this.#context;
    if (run.simulation.destination > 0) this.act({ goal }, "goal-drag");
    else run.tryEdit((car) => car.adjust({ goal }), "goal-drag");
  }

  applySetting(name: string, value: Value): void {
    const { run, controls } = this.#context;
    if (name === "agent") this.runner.deselect();
    const isSwitchToManual = value === "manual" && run.simulation.destination > 0;
    if (value === "manual") this.#player.pause();
    // The switch is recorded as an input: a replay from step 0 without pedal inputs would discard the agent's steps.
    if (isSwitchToManual) run.tryEdit((car) => car.act({ agent: "manual" }));
    // With a controller the whole run is replayed, unless that would discard the reader's drags.
    else if (this.runner.isDriving && !this.runner.hasNonForceInputs)
      run.tryEdit((car) => car.configure({ [name]: value }), name);
    else controls.applySetting(name, value);
    // Unlike a slider's, each value of a text box is a complete edit.
    if (name === "hill" || name === "goal" || name === "start") run.undoHistory.endGesture();
    this.pedals.sync();
  }

  /** The driver menu with an entry for the controller, or undefined if there is no controller. */
  renderDriverMenu(): Markup {
    if (!this.runner.controller) return undefined;
    const selected = this.runner.isDriving ? CONTROLLER_OPTION : this.#context.run.currentSettings.agent;
    const selectDriver = (driver: string): void =>
      driver === CONTROLLER_OPTION ? this.runner.select() : this.applySetting("agent", driver);
    const { formatMessage } = this.#context.intl;
    const label = formatMessage("car.control.agent.label");
    const choices = MENU_OPTIONS.map((option) => [option, formatMessage(`car.choice.${option}`)]);
    return renderLabelledControl(label, renderSelect(label, Object.fromEntries(choices), selected, selectDriver));
  }
}
