// For every figure: after any control is operated, the link restores the displayed state.

import { readFigures } from "../../scripts/build/figures.mjs";
import { createTag, expect, getButton, openDrawer, test, waitForFigure } from "../browser/fixtures.mjs";

const CONTROL_SELECTOR = "button, select, input, [role=slider]";
/** These open a drawer, change the viewport or move the keyboard's cursor, and are no part of the figure's state. */
const EXCLUDED_SELECTOR = "[aria-expanded], [part=fullscreen], .brush";
/** Views that have controls which the default view with all its panels lacks. */
const EXTRA_VIEWS = {
  car: ['agent="manual" panels="scene scores"', 'fog panels="auto twin"'],
  maze: ['agent="manual"'],
  model: ['panels="arrays" sliders="preferences"', 'src="models/chain-of-cues.json" array="B" panels="arrays"'],
  springs: ['mode="energy"'],
};

/** Runs in the page: pauses, waits for all jobs, and returns what the figure shows. */
async function captureState(element, selector) {
  element.pause();
  await element.ready;
  while (!(element.scheduler.isSettled && element.scheduler.runBackgroundTasks(() => 50)))
    await new Promise(requestAnimationFrame);
  // The first render measures the panels, and the second adds their pointer targets.
  element.renderNow();
  element.renderNow();
  const stage = element.shadowRoot.querySelector(".stage");
  const describeControl = ({ ariaLabel, textContent, localName, value, checked, ariaPressed, ariaValueNow }) =>
    [ariaLabel ?? (localName === "button" ? textContent : ""), value, checked, ariaPressed, ariaValueNow].join("|");
  return {
    savedRun: element.save(),
    text: [...stage.querySelectorAll("[data-pictured]")].map(({ textContent }) => textContent),
    panels: [...stage.querySelectorAll(".layers")].map(({ ariaLabel }) => ariaLabel),
    // The undo history is not part of a link.
    controls: [...stage.querySelectorAll(selector)]
      .filter((control) => !control.matches("[aria-expanded], .brush") && !/^(Undo|Redo)$/.test(control.textContent))
      .map(describeControl),
  };
}

/** Runs in the page: copies the link from Share, and reopens More if there is one. */
async function copyLink(element) {
  const click = (target) => {
    target?.click();
    element.renderNow();
  };
  const root = element.shadowRoot;
  click(root.querySelector("[part=share]"));
  click([...root.querySelectorAll("button")].find(({ textContent }) => textContent === "Copy link"));
  await new Promise(setTimeout);
  element.renderNow();
  const link = root.querySelector("[aria-label='Copied text']").value;
  click(root.querySelector("[part=more]") ?? root.querySelector("[part=share]"));
  return link;
}

/** Changes a control with the keyboard, and returns its name. */
async function operateControl(control) {
  const { name, key } = await control.evaluate((element) => {
    const isAtLastOption = element.localName === "select" && element.selectedIndex === element.length - 1;
    const arrowKey = element.localName === "select" ? "ArrowDown" : "ArrowRight";
    return {
      name: element.ariaLabel ?? (element.closest("label") ?? element).textContent.trim(),
      key: element.matches("button, [type=checkbox]") ? "Space" : isAtLastOption ? "ArrowUp" : arrowKey,
    };
  });
  await control.press(key);
  return name;
}

for (const { definition } of await readFigures()) {
  // The map of outcomes takes seconds, and has no state of its own.
  const panels = Object.keys(definition.panels).filter((name) => name !== "map");
  for (const attributes of [`instruments panels="${panels.join(" ")}"`, ...(EXTRA_VIEWS[definition.name] ?? [])]) {
    test(`a link restores each control of ${createTag(definition.name, attributes)}`, async ({ embed, context }) => {
      test.slow();
      const figure = await embed(createTag(definition.name, `${attributes} at="3" site="./" style="width: 400px"`));
      if (await getButton(figure, "More").isVisible()) await openDrawer(figure, "More");
      const linkedPage = await context.newPage();
      await linkedPage.setViewportSize({ width: 432, height: 800 });
      const controls = figure.locator(`:is(${CONTROL_SELECTOR}):not(${EXCLUDED_SELECTOR}):visible`);
      // In reverse, a control is operated before the tab or switch above it can remove it.
      for (let index = await controls.count(); index > 0; ) {
        index = Math.min(index, await controls.count()) - 1;
        const name = await operateControl(controls.nth(index));
        const expectedState = await figure.evaluate(captureState, CONTROL_SELECTOR);
        // Only the fragment changes, so the scripts load once.
        await linkedPage.goto(await figure.evaluate(copyLink));
        const actualState = await (await waitForFigure(linkedPage)).evaluate(captureState, CONTROL_SELECTOR);
        expect.soft(actualState, `after operating "${name}"`).toEqual(expectedState);
      }
    });
  }
}
