// The tables and files that the model figure adds to Share.

import { max, range } from "d3-array";
import type { DiscreteWorld } from "../../engine/index.js";
import { TIME_SLICE_MS, yieldToEventLoop } from "../../player/frame-task.js";
import type { RunStore } from "../../player/run-store.js";
import type { CsvRows, Progress } from "../../share/csv.js";
import type { ExportOptions } from "../../share/drawer.js";
import type { LabeledModel } from "./labels.js";

/** A row for each policy that is on offer at the displayed step, with its remaining moves. */
function getPolicyRows(simulation: DiscreteWorld, model: LabeledModel): CsvRows {
  const policies = simulation.plan();
  const policyMoves = simulation.policyMoves();
  const steps = range(max(policyMoves, ({ length }) => length) ?? 0);
  const inductiveColumns = model.hasInduction ? (["inductive"] as const) : [];
  const columns = ["utility", "informationGain", "novelty", ...inductiveColumns, "probability"] as const;
  const rows = policyMoves.map((moves, policy) => [
    policy,
    ...steps.map((step) => model.jointActionLabels[moves[step]] ?? null),
    ...columns.map((column) => policies[column][policy]),
  ]);
  return [
    ["policy", ...steps.map((step) => `move ${step + 1}`), ...columns],
    ...rows.filter((_, policy) => policyMoves[policy].length),
  ];
}

async function collectStepRows(simulation: DiscreteWorld, progress: Progress, lastStep: number): Promise<CsvRows> {
  const job = simulation.stepTable(lastStep);
  try {
    while (!job.work(TIME_SLICE_MS)) {
      progress.report(job.report()?.progress ?? 0);
      await yieldToEventLoop(progress.signal);
    }
    return job.report()?.rows ?? [];
  } finally {
    job.free();
  }
}

export function getExportOptions(run: RunStore<DiscreteWorld>, model: LabeledModel): ExportOptions {
  const createModelFile = (name: string, learned: boolean): File =>
    new File([run.simulation.exportModel({ learned })], name, { type: "application/json" });
  return {
    tables: {
      "model.export.steps": (progress, lastStep) => collectStepRows(run.simulation, progress, lastStep),
      "model.export.policies": () => getPolicyRows(run.simulation, model),
    },
    files: {
      "model.export.model": () => createModelFile("model.json", false),
      "model.export.learnedModel": model.learned.length ? () => createModelFile("learned-model.json", true) : undefined,
    },
  };
}
