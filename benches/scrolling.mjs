// Frame intervals and memory while the article scrolls.

import { logStep } from "../scripts/shell.mjs";
import { printTable } from "./measure.mjs";

/** At 60 Hz, frame intervals are multiples of 16.7 ms. This is midway between one and two. */
const LATE_FRAME_MS = 25;

const formatOnTimePercent = (intervals) =>
  `${((100 * intervals.filter((interval) => interval < LATE_FRAME_MS).length) / intervals.length).toFixed(0)}%`;

/** Runs in the page. Scrolls from top to bottom by 40 px a frame, and returns the frame intervals. */
async function profileScroll() {
  const intervals = [];
  for (let top = 0, previous = await waitForFrame(); top < document.body.scrollHeight; top += 40) {
    scrollTo({ top, behavior: "instant" });
    const timestamp = await waitForFrame();
    intervals.push(timestamp - previous);
    previous = timestamp;
  }
  return intervals;
}

/** Four passes without CPU throttling. Memory is the JavaScript heap plus array buffers, after garbage collection. */
export async function benchmarkScrolling({ openPage }) {
  logStep("Timing scrolling");
  const [page, rows] = [await openPage(""), []];
  const session = await page.context().newCDPSession(page);
  await page.evaluate("waitForArticle()");
  for (let pass = 1; pass <= 4; pass++) {
    const intervals = await page.evaluate(profileScroll);
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
    const memory = `${((usedSize + backingStorageSize) / 1e6).toFixed(1)} MB`;
    rows.push([`pass ${pass}`, formatOnTimePercent(intervals), `${Math.max(...intervals).toFixed(0)} ms`, memory]);
  }
  await page.close();
  printTable(["Scrolling through the article", "Frames on time", "Longest frame", "Memory"], rows);
}
