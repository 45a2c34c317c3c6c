import type { BanditTypes, Observation, ParsedForm, RegretReport, Visit } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { getDecimals } from "../../i18n/number-formats.js";
import type { AgentTurn } from "./input-queries.js";

/** The summary describes each pull until the agent has made this many since the last manual pull. */
const MAX_DESCRIBED_PULLS = 10;

type BanditState = Observation<BanditTypes>;

export const getArmLetter = (arm: number): string => String.fromCharCode(65 + arm);

/** The arguments of a message about the leading arm. */
function getLeaderValues({ formatProbability }: Localizer, { leader, probabilityBest }: BanditState, names: string[]) {
  const arm = leader ?? 0;
  return { hasLeader: leader !== null, leader: names[arm], probability: formatProbability(probabilityBest[arm]) };
}

export function describeAbTest(
  intl: Localizer,
  observation: BanditState,
  { form, table }: ParsedForm,
  names: string[],
  hasPriors: boolean,
): string {
  const { formatMessage } = intl;
  if (table?.question) return formatMessage("bandit.test.unanswered");
  const excludedNames = names.filter((_, arm) => !observation.takesPart[arm]);
  if (names.length - excludedNames.length < 2)
    return formatMessage(table ? "bandit.test.tooFewRows" : "bandit.test.instructions");
  const isExample = form.kind === "typed" && form.example;
  const result = formatMessage("bandit.test.result", {
    isExample,
    hasPriors,
    ...getLeaderValues(intl, observation, names),
  });
  if (!excludedNames.length) return result;
  return `${result} ${formatMessage("bandit.test.excluded", { names: excludedNames, count: excludedNames.length })}`;
}

function describePull(
  intl: Localizer,
  { step, clicks }: BanditState,
  visit: Visit,
  names: string[],
  agent: string,
): string {
  return intl.formatMessage("bandit.summary.pull", {
    number: step,
    arm: names[visit.button],
    chooser: visit.byHand ? "reader" : agent,
    isSuccess: visit.clicked,
    successCount: clicks[visit.button],
  });
}

export function describeSimulation(
  intl: Localizer,
  observation: BanditState,
  names: string[],
  agentTurn: AgentTurn,
): string {
  const { formatMessage } = intl;
  const { visit, step, leader, pulls } = observation;
  if (!visit) return formatMessage("bandit.summary.instructions");
  const leaderValues = getLeaderValues(intl, observation, names);
  if (agentTurn.pullCount >= MAX_DESCRIBED_PULLS && leader !== null)
    return formatMessage("bandit.summary.total", { ...leaderValues, count: step, leaderCount: pulls[leader] });
  return `${describePull(intl, observation, visit, names, agentTurn.agent)} ${formatMessage("bandit.summary.leader", leaderValues)}`;
}

export function describeRegretComparison({ formatMessage, formatFixed }: Localizer, report?: RegretReport): string {
  if (!report?.seeds) return formatMessage("bandit.race.started");
  const { racers, seeds, total, result } = report;
  if (!result) return formatMessage("bandit.race.undecided", { count: seeds, total });
  const [winner, runnerUp] = [result.winner, result.runnerUp].map((index) =>
    formatMessage(`bandit.choice.${racers[index].agent}`),
  );
  if (!result.margin) return formatMessage("bandit.race.tie", { winner, runnerUp });
  const decimals = getDecimals(Math.min(result.margin, result.standardError || Infinity), 1);
  return formatMessage("bandit.race.result", {
    winner,
    runnerUp,
    isComplete: seeds === total,
    margin: formatFixed(result.margin, decimals),
    standardError: formatFixed(result.standardError, decimals),
    isWithinNoise: result.withinNoise,
  });
}
