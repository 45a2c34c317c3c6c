// Seeded runs that cover every random distribution and special function, for comparison between platforms.

/** Each run is [class name, settings, step count]. */
export const RUNS = [
  ["MountainCar", { sensorNoise: 0.03, engineLimit: 0.03, seed: 9 }, 150],
  ["MountainCar", { agent: "rxinfer", sensorNoise: 0.01 }, 100],
  [
    "Bandit",
    {
      seed: 2 ** 53 - 1,
      priors: [
        [0.3, 0.3],
        [1, 1],
        [2, 5],
      ],
    },
    20_000,
  ],
  ["Bandit", { agent: "active" }, 2000],
  ["GridWorld", { map: "S.../.H.H/...H/H..G", slip: 0.4, discount: 0.99 }, 1000],
  ["Perception", { sensoryVariance: 0.1 }, 25],
  ["Lane", { sensoryTrust: 30 }, 3000],
  ["TMaze", { cueValidity: 0.8, depth: 3 }, 301],
];

/** The final observations as JSON. This function is serialized for browsers, so it must not use outer variables. */
export async function observeAll(engineUrl, runs) {
  const engine = await import(engineUrl);
  await engine.init();
  const observations = runs.map(([name, settings, steps]) => {
    const run = new engine[name](settings);
    run.step(steps);
    return run.observe();
  });
  return JSON.stringify(observations, (_, value) => (ArrayBuffer.isView(value) ? [...value] : value));
}
