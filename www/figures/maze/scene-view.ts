// What the panel `maze` displays, as plain values, so that a layer is repainted only if its picture changes.

import type { MazeObservation } from "../../engine/index.js";
import { CUE, LEFT, RIGHT } from "./layout.js";
import { isManualTrial, isNewTrial } from "./messages.js";

export interface MazeFrame {
  observation: MazeObservation;
  /** The observation of the step whose decision is displayed. */
  decision: MazeObservation;
  /** Whether the outcome of a trial's last action is displayed, as it is for the rest of that step. */
  isTrialEnd: boolean;
}

export interface MazeView {
  /** Each arm's last payoff in this trial, or 0 if it has not been visited. */
  leftPayoff: number;
  rightPayoff: number;
  beliefLeft: number;
  trial: number;
  movesLeft: number;
  /** The total score or, in manual play, the reader's in completed trials. */
  score: number;
  /** The reader's score in the current trial. */
  pendingScore: number;
  /** The baseline agent's score, in manual play only. */
  baselineScore?: number;
  location: number;
  /** The location that the agent has chosen, if that is displayed. */
  chosenLocation?: number;
}

export interface SignView {
  /** −1 for left, 1 for right and 0 for unobserved. */
  direction: number;
  cueValidity: number;
}

function getVisibleMoves({ observation, decision, isTrialEnd }: MazeFrame): MazeObservation["moves"] {
  if (isTrialEnd) return observation.moves;
  return isNewTrial(decision) ? [] : decision.moves;
}

export function createSignView(frame: MazeFrame, cueValidity: number): SignView {
  const visit = getVisibleMoves(frame).findLast(({ place }) => place === CUE);
  const direction = visit?.signLeft ? -1 : 1;
  return { direction: visit ? direction : 0, cueValidity };
}

export function createMazeView(frame: MazeFrame): MazeView {
  const { observation, decision, isTrialEnd } = frame;
  const moves = getVisibleMoves(frame);
  const getPayoff = (arm: number): number => moves.findLast(({ place }) => place === arm)?.payoff ?? 0;
  const scores = isTrialEnd ? observation : decision;
  const isManual = observation.byHand;
  return {
    leftPayoff: getPayoff(LEFT),
    rightPayoff: getPayoff(RIGHT),
    beliefLeft: (isTrialEnd ? moves[moves.length - 1] : decision).beliefLeft,
    trial: decision.trial,
    movesLeft: isTrialEnd ? 0 : decision.movesLeft,
    score: isManual ? scores.contest.person : scores.score,
    pendingScore: isNewTrial(scores) || !isManualTrial(scores) ? 0 : scores.trialScore,
    baselineScore: isManual ? scores.contest.mouse : undefined,
    location: decision.place,
    chosenLocation: isTrialEnd || decision.byHand || isManual ? undefined : decision.next,
  };
}
