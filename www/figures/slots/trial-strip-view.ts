// Selects and titles the games that the panel `trials` shows in each mode.

import type { Localizer } from "../../i18n/localizer.js";
import type { Mode, SlotsObservation } from "./definition.js";
import type { LabeledGame, TrialStripView } from "./trial-strip.js";

/** `showsSubject` applies to the mode `watch`, whose main game is the agent's. */
export function createTrialStripView(
  { formatMessage, formatPercent }: Localizer,
  observation: SlotsObservation,
  mode: Mode,
  forgetting: number,
  showsSubject: boolean,
): TrialStripView {
  const { subject, agent, baseline, trialCount, winCoins, step } = observation;
  const isExample = observation.isExample && (mode !== "play" || step > 0);
  const subjectGame = {
    title: formatMessage("slots.player.subject", { isExample }),
    game: subject,
    showsBelief: false,
  };
  const labelAgent = (title: string, game = agent): LabeledGame => ({ title, game, showsBelief: true });
  if (mode === "compare") {
    const games = [
      labelAgent(formatMessage("slots.player.baseline"), baseline),
      labelAgent(formatMessage("slots.player.forgetful", { fraction: formatPercent(forgetting) })),
    ];
    return { games, trialCount, winCoins, revealingGame: agent };
  }
  if (mode === "watch") {
    const games = [...(showsSubject ? [subjectGame] : []), labelAgent(formatMessage("slots.player.agent"))];
    return { games, trialCount, winCoins, revealingGame: agent };
  }
  const isHidden = mode === "play" && subject.trials.length < trialCount;
  return { games: [subjectGame], trialCount, winCoins, revealingGame: isHidden ? undefined : subject };
}
