import type { DrawingSurface } from "../../../draw/surface.js";
import type { CarObservation, OptimizerTrace } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";
import { getGoalLabel } from "../goal-name.js";
import { ACT_PHASE, countRollouts, getSlidePhase, getSweepDirection, OBSERVE_PHASE } from "./phases.js";

export const formatCost = ({ formatCount, formatSignificant }: Localizer, cost: number): string =>
  cost >= 1000 ? formatCount(cost) : formatSignificant(cost, 4);

/** In fog the goal prior may be centered on an exploration target instead of the goal position. */
const isExploring = ({ heading }: CarObservation): boolean => heading !== null && heading !== "camp";

export const getGoalPriorLabel = (surface: DrawingSurface, observation: CarObservation): string =>
  isExploring(observation) ? surface.intl.formatMessage("car.chain.target") : getGoalLabel(surface);

export function describePhase(
  intl: Localizer,
  phase: number,
  observation: CarObservation,
  optimizerTrace: OptimizerTrace,
): string {
  const { formatMessage, formatFixed } = intl;
  const { force, reading, predicted, deadline } = observation;
  const { passes, guess } = optimizerTrace;
  if (phase === ACT_PHASE) return formatMessage("car.chain.phase.act", { force: formatFixed(force, 3) });
  if (phase === OBSERVE_PHASE) return formatMessage("car.chain.phase.observe", { reading: formatFixed(reading) });
  if (phase === getSlidePhase(optimizerTrace))
    return formatMessage("car.chain.phase.slide", { horizon: predicted.length });
  const iteration = countRollouts(phase) - 1;
  if (getSweepDirection(phase, optimizerTrace) === "backward") {
    const sweep = { iteration: iteration + 1, deadline, isExploring: isExploring(observation) };
    return formatMessage("car.chain.phase.backward", sweep);
  }
  const cost = formatCost(intl, passes[iteration].cost);
  const isLast = iteration === passes.length - 1;
  if (iteration) return formatMessage("car.chain.phase.forward", { iteration, cost, isLast });
  const guessSentence = formatMessage("car.chain.phase.guess", { source: guess, cost });
  return isLast ? `${guessSentence} ${formatMessage("car.chain.phase.noChange")}` : guessSentence;
}
