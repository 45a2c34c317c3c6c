import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { importSource } from "../../scripts/build/bundles.mjs";

const source = await importSource(
  "engine/index.js",
  "figures/definitions.js",
  "element/attributes.js",
  "element/definition.js",
  "share/link.js",
);
await source.init();

const PROPERTY_OPTIONS = { seed: 1, numRuns: Number(process.env.PROPTEST_CASES ?? 60) };
const findDefinition = (figure) => source.definitions.find(({ name }) => name === figure);

/** A fast-check arbitrary for the values that a schema accepts. */
function createValueArbitrary({ kind, options, item, whole, min = -1e6, max = 1e6 }) {
  if (kind === "flag") return fc.boolean();
  if (kind === "choice") return fc.constantFrom(...options);
  if (kind === "text") return fc.constantFrom("S..G", "G/./S", ".X/SH");
  if (kind === "list")
    return fc.array(createValueArbitrary(item), { minLength: min, maxLength: Math.min(max, min + 4) });
  // Adding 0 normalizes −0, which a link does not preserve and no run depends on.
  return whole ? fc.integer({ min, max }) : fc.double({ min, max, noNaN: true }).map((number) => number + 0);
}

const createAssignmentArbitrary = (fields) =>
  fc.oneof(...fields.map(([name, field]) => createValueArbitrary(field).map((value) => ({ [name]: value }))));

/** An arbitrary for a list of setting changes, and a list of [steps to run, input to apply]. */
function createScriptArbitrary({ declaration: { settings, inputs } }) {
  const liveFields = Object.entries({ ...settings, ...inputs }).filter(([, field]) => field.live);
  return fc.record({
    changes: fc.array(createAssignmentArbitrary(Object.entries(settings)), { maxLength: 6 }),
    timedInputs: liveFields.length
      ? fc.array(fc.tuple(fc.nat(3), createAssignmentArbitrary(liveFields)), { maxLength: 6 })
      : fc.constant([]),
  });
}

/** Values that are valid separately can be invalid together, so a validation error is allowed. */
function ignoreValidationError(edit) {
  try {
    edit();
  } catch (error) {
    assert.ok(error.field, error.stack);
  }
}

function runScript(definition, { changes, timedInputs }) {
  const run = definition.create({});
  for (const change of changes) ignoreValidationError(() => run.configure(change));
  for (const [steps, input] of timedInputs) {
    run.step(steps);
    ignoreValidationError(() => run.act(input));
  }
  run.step(3);
  return run;
}

function createLink(definition, run) {
  const values = { ...source.getDefaults(definition), ...source.fromSavedRun(run.save()) };
  return source.writeLink(definition.name, source.writeAttributes(definition, values));
}

function openLink(link) {
  const hash = new URL(link, "https://example.org").hash;
  const [figure, pairs] = source.readLink(
    hash,
    (name) => findDefinition(name) && source.getAttributeNames(findDefinition(name)),
  );
  const definition = findDefinition(figure);
  const { settings, inputs, step } = source.toSavedRun(definition, source.readAttributes(definition, pairs));
  const run = definition.create(settings);
  run.lazy = true;
  run.restore({ inputs, step });
  return run;
}

const INSERTIONS = [..."&=;:,%#/-.+e0159 ", "", "%00", "%ff", "1e999", "__proto__", "NaN", "😀", "at=", "&inputs=1:"];
const corruptionsArbitrary = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...INSERTIONS), fc.nat(4)), {
  minLength: 1,
  maxLength: 3,
});

function applyCorruption(link, [offset, insertion, deleteCount]) {
  const index = 1 + (offset % link.length);
  return link.slice(0, index) + insertion + link.slice(index + deleteCount);
}

for (const definition of source.definitions) {
  test(`${definition.name}: a run round-trips through its link`, async () => {
    const checkProperty = (script) => {
      const run = runScript(definition, script);
      const opened = openLink(createLink(definition, run));
      opened.catchUp();
      assert.deepEqual([opened.save(), opened.observe()], [run.save(), run.observe()]);
    };
    await fc.assert(fc.property(createScriptArbitrary(definition), checkProperty), PROPERTY_OPTIONS);
  });

  test(`${definition.name}: a corrupted link gives a validation error or a run without NaN`, async () => {
    const checkProperty = (script, corruptions) => {
      const link = corruptions.reduce(applyCorruption, createLink(definition, runScript(definition, script)));
      let run;
      try {
        run = openLink(link);
      } catch (error) {
        assert.equal(error.constructor, Error, error.stack);
        return assert.doesNotMatch(error.message, /has failed/);
      }
      run.catchUp(1);
      JSON.stringify(run.observe(), (key, value) => (Number.isNaN(value) ? assert.fail(`${key} is NaN`) : value));
    };
    await fc.assert(
      fc.property(createScriptArbitrary(definition), corruptionsArbitrary, checkProperty),
      PROPERTY_OPTIONS,
    );
  });
}

test("a truncated link, an oversized link and a link with a newer version are rejected", () => {
  const link = "#figure=car&horizon=20&at=17&inputs=3:position:-1&v=1";
  for (let length = 1; length < link.length; length++)
    assert.throws(() => openLink(link.slice(0, length)), /incomplete/);
  assert.throws(() => openLink(link.replace("v=1", "v=2")), /newer/);
  assert.throws(() => openLink(link.padEnd(source.MAX_LINK_LENGTH + 1, "1")), /longer than/);
  assert.deepEqual(openLink(`${link}).`).save(), openLink(link).save());
});
