// The summary sentences of the slot machines.

import type { HintFit, HintGame, ParameterRecovery } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import type { SlotsObservation } from "./definition.js";

function describeTotals(
  { formatMessage }: Localizer,
  player: "subject" | "example" | "agent",
  { coins, hintCount }: HintGame,
): string {
  return formatMessage("slots.summary.totals", { player, coins, hintCount });
}

/** Until the game ends it uses only what the subject has seen, so that it does not reveal the better machine. */
export function describePlay(intl: Localizer, observation: SlotsObservation): string {
  const { formatMessage } = intl;
  const { subject, isExample, openHint, trialCount, winCoins, hintedWinCoins } = observation;
  const trial = subject.trials.at(-1);
  const remainingCount = trialCount - subject.trials.length;
  if (openHint) return formatMessage("slots.play.hint", { machine: openHint, winCoins, hintedWinCoins });
  if (!trial) return formatMessage("slots.play.start", { winCoins });
  const totals = describeTotals(intl, isExample ? "example" : "subject", subject);
  if (!remainingCount) return `${totals} ${formatMessage("slots.play.end", { trial: subject.reversalTrial ?? 0 })}`;
  if (isExample) return totals;
  const result = { machine: trial.machine ?? "", coins: trial.coins, hasWon: trial.coins > 0 };
  return `${formatMessage("slots.play.result", result)} ${formatMessage("slots.play.remaining", { count: remainingCount })}`;
}

export function describeAgent(intl: Localizer, { agent, subject, isExample, finished }: SlotsObservation): string {
  const trial = agent.trials.at(-1);
  if (!trial) return intl.formatMessage("slots.watch.start");
  if (finished) {
    return `${describeTotals(intl, "agent", agent)} ${describeTotals(intl, isExample ? "example" : "subject", subject)}`;
  }
  const { beliefLeft, hint, machine, coins } = trial;
  const belief = intl.formatMessage("slots.watch.belief", { probability: intl.formatProbability(beliefLeft) });
  const play = machine
    ? intl.formatMessage("slots.watch.play", { tookHint: hint !== null, machine, hasWon: coins > 0 })
    : intl.formatMessage("slots.watch.wait");
  return `${belief} ${play}`;
}

export function describeComparison({ formatMessage }: Localizer, { agent, baseline }: SlotsObservation): string {
  return agent.reversalTrial === null
    ? formatMessage("slots.compare.before", { baselineCoins: baseline.coins, agentCoins: agent.coins })
    : formatMessage("slots.compare.after", {
        baselineCount: baseline.worsePlayCount,
        agentCount: agent.worsePlayCount,
      });
}

export function describeFit(intl: Localizer, fit: HintFit | undefined, trialCount: number): string {
  const { formatMessage, formatSignificant } = intl;
  if (!fit) return formatMessage("slots.fit.pending");
  const { posterior, crediblePointCount, parameters } = fit.frames[trialCount];
  const agentCount = posterior.length;
  if (trialCount === 0) return formatMessage("slots.fit.prior", { agentCount });
  if (trialCount < fit.frames.length - 1) {
    return formatMessage("slots.fit.progress", { trialCount, credibleCount: crediblePointCount, agentCount });
  }
  if (!fit.beatsChance) return formatMessage("slots.fit.belowChance");
  const [winLow, winHigh, forgettingLow, forgettingHigh] = parameters.flatMap(({ interval }) =>
    interval.map((bound) => formatSignificant(bound)),
  );
  return formatMessage("slots.fit.intervals", { trialCount, winLow, winHigh, forgettingLow, forgettingHigh });
}

/** A question until `trialCount` reaches the end of the game, and then its answer. */
export function formatFitHeadline(
  { formatMessage }: Localizer,
  fit: HintFit | undefined,
  trialCount: number,
  isExample: boolean,
): string {
  if (!fit || trialCount < fit.frames.length - 1) return formatMessage("slots.headline.question", { isExample });
  if (!fit.beatsChance) return formatMessage("slots.headline.belowChance", { isExample });
  const { riskStyle, memoryStyle } = fit;
  if (riskStyle === "unclear" && memoryStyle === "unclear")
    return formatMessage("slots.headline.unclear", { isExample });
  return formatMessage("slots.headline.style", { isExample, riskStyle, memoryStyle });
}

export function describeRecovery(
  { formatMessage, formatFixed, formatPercent }: Localizer,
  statistics: ParameterRecovery | undefined,
  trialCount: number,
): string {
  if (!statistics) return formatMessage("slots.recovery.pending");
  const [width, coverage] = [formatFixed(statistics.meanIntervalWidth), formatPercent(statistics.coverage)];
  return formatMessage("slots.recovery.summary", { trialCount, width, coverage });
}
