// The maze's labels and summary sentences.

import type { MazeObservation, MazeScoreStats } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { CUE } from "./layout.js";

/** The values of the message arguments `location` and `arm`, by location index. */
export const LOCATION_IDS = ["center", "left", "right", "cue"];

export const formatLocation = ({ formatMessage }: Localizer, location: number): string =>
  formatMessage("maze.location.name", { location: LOCATION_IDS[location] });

export const formatShortLocation = ({ formatMessage }: Localizer, location: number): string =>
  formatMessage("maze.location.shortName", { location: LOCATION_IDS[location] });

/** Whether `moves` belongs to the previous trial, as it does before the first action of the next. */
export const isNewTrial = ({ moves, movesLeft }: MazeObservation): boolean => moves.length === movesLeft;

/** Whether the reader chose every action in `moves`. */
export const isManualTrial = ({ moves }: MazeObservation): boolean => moves.every(({ byHand }) => byHand);

/** The value of the message argument `outcome`. `signLeft` is null away from the cue. */
export function getOutcomeId(payoff: number, signLeft: boolean | null): string {
  if (signLeft !== null) return signLeft ? "cueLeft" : "cueRight";
  if (!payoff) return "nothing";
  return payoff > 0 ? "reward" : "loss";
}

function describeBelief({ formatMessage, formatPercent }: Localizer, observation: MazeObservation): string {
  const { knowledge, favoured, beliefLeft } = observation;
  if (knowledge === "none" || !favoured) return formatMessage("maze.summary.beliefNone");
  const arm = LOCATION_IDS[favoured];
  if (knowledge === "knows") return formatMessage("maze.summary.beliefCertain", { arm });
  const confidence = formatPercent(Math.min(0.99, Math.max(beliefLeft, 1 - beliefLeft)));
  return formatMessage("maze.summary.beliefUncertain", { arm, confidence });
}

/** The result of the last action, or the prior belief if there has been none. */
function describeLastOutcome(intl: Localizer, observation: MazeObservation): string {
  const transition = observation.moves.at(-1);
  if (!transition) return describeBelief(intl, observation);
  const outcome = getOutcomeId(transition.payoff, transition.place === CUE ? transition.signLeft : null);
  return isNewTrial(observation)
    ? intl.formatMessage("maze.summary.newTrial", { score: observation.trialScore })
    : intl.formatMessage("maze.summary.outcome", { outcome });
}

/** Uses only observed outcomes, so that it does not reveal the hidden state. */
function describeManualStep(intl: Localizer, observation: MazeObservation): string[] {
  const { formatMessage, formatCount } = intl;
  const { moves, movesLeft, contest, trialScore } = observation;
  if (!moves.length) return [formatMessage("maze.summary.instructions")];
  const outcome = describeLastOutcome(intl, observation);
  if (!isNewTrial(observation)) return [outcome, formatMessage("maze.summary.movesLeft", { count: movesLeft })];
  if (!isManualTrial(observation)) return [outcome, formatMessage("maze.summary.yourMove")];
  return [
    formatMessage("maze.summary.trialScore", { score: trialScore }),
    formatMessage("maze.summary.standing", {
      count: contest.trials,
      standing: ["behind", "level", "ahead"][Math.sign(contest.lead) + 1],
      readerScore: formatCount(contest.person),
      mouseScore: formatCount(contest.mouse),
    }),
    formatMessage("maze.summary.hiddenAgain"),
  ];
}

function describeDecision({ formatMessage }: Localizer, { next, place, motive }: MazeObservation): string {
  return formatMessage("maze.summary.decision", {
    stays: next === place,
    location: LOCATION_IDS[next],
    reason: motive,
  });
}

/** What the agent plans after its next move. A move has at most two outcomes, with "left" or the reward first. */
function describeSecondMove(
  { formatMessage }: Localizer,
  { tree, movesLeft }: MazeObservation,
  sophisticated: boolean,
): string {
  const [first, second = first] = tree.slice(1).flatMap(({ place }) => (place === null ? [] : LOCATION_IDS[place]));
  if (!first) return formatMessage("maze.summary.planEnd");
  if (movesLeft === 1) return formatMessage("maze.summary.planPastTrial");
  if (first !== second)
    return formatMessage("maze.summary.planContingent", { first, second, isAtCue: tree[0].place === CUE });
  return formatMessage(sophisticated ? "maze.summary.planSame" : "maze.summary.planFixed", { next: first });
}

/** The summary that accompanies the panel `tree`. */
export function describePlan(intl: Localizer, observation: MazeObservation, sophisticated: boolean): string {
  if (observation.byHand) return describeStep(intl, observation);
  return `${describeDecision(intl, observation)} ${describeSecondMove(intl, observation, sophisticated)}`;
}

export function describeStep(intl: Localizer, observation: MazeObservation): string {
  if (observation.byHand) return describeManualStep(intl, observation).join(" ");
  return `${describeLastOutcome(intl, observation)} ${describeDecision(intl, observation)}`;
}

export function describeComparison(intl: Localizer, [statsWithCuriosity]: MazeScoreStats[] = []): string {
  const { formatMessage, formatFixed } = intl;
  if (!statsWithCuriosity || statsWithCuriosity.withinNoise === null) return formatMessage("maze.comparison.running");
  const { lead, withinNoise } = statsWithCuriosity;
  const margin = formatFixed(Math.abs(lead));
  if (margin === formatFixed(0)) return formatMessage("maze.comparison.tie");
  return formatMessage("maze.comparison.lead", { isCurious: lead > 0, margin, isWithinNoise: withinNoise });
}
