// The script of models.html: opens an example model, or a model or table that is dropped, pasted or selected.

import { TEXT_FIELD_SELECTOR } from "../element/event-propagation.js";
import { isTable, listTransferredSources } from "../figures/model/fit/transfer.js";
import { EditorPanel, MAX_EDITOR_LENGTH } from "./model-editor-panel.js";
import { ModelFigureHost } from "./model-figure-host.js";
import { loadSession, ModelStore, type StoredModel, saveSession } from "./model-store.js";

/** The engine's limit. A larger file is not read. */
const MAX_FILE_BYTES = 200_000_000;

const getElement = <Type extends HTMLElement>(selector: string): Type => document.querySelector(selector) as Type;

const exampleButtons = [...document.querySelectorAll<HTMLButtonElement>("[data-src]")];
const filePicker = getElement<HTMLInputElement>("[type=file]");
const historySelect = getElement<HTMLSelectElement>("#earlier");
const noticeButton = getElement("#notice button");

const { runs, currentId: restoredId, ...editorState } = loadSession();
const store = new ModelStore();
const figureHost = new ModelFigureHost(getElement("#figure-container"), runs);
const editorPanel = new EditorPanel(editorState, {
  getModelText: () => figureHost.modelText ?? "",
  onSubmit: (json) => openModel(getEditedName(), json, figureHost.stepCount),
  showNotice,
});
/** The ID of the latest request to show a model. A superseded request's result is ignored. */
let requestCount = 0;
/** Whether the current drag started in this page, for example from selected text or a link. */
let isInternalDrag = false;

const getOpenModel = (): StoredModel | undefined => store.models.find(({ id }) => id === figureHost.currentId);

function getEditedName(): string {
  const example = exampleButtons.find(({ dataset }) => dataset.src === figureHost.currentId);
  return getOpenModel()?.name ?? `${example?.textContent ?? "Model"}, edited`;
}

function render(): void {
  const [latestModel, ...olderModels] = store.models;
  for (const example of exampleButtons) example.ariaPressed = String(example.dataset.src === figureHost.currentId);
  getElement("#stored").hidden = !latestModel;
  getElement("#latest").textContent = latestModel?.name ?? "";
  getElement("#latest").ariaPressed = String(latestModel?.id === figureHost.currentId);
  getElement("#remove").hidden = !getOpenModel();
  historySelect.hidden = olderModels.length === 0;
  historySelect.replaceChildren(new Option("Earlier…", ""), ...olderModels.map(({ name, id }) => new Option(name, id)));
  editorPanel.render();
}

function showNotice(message = "", action?: { label: string; run: () => void }): void {
  getElement("#notice-message").textContent = message;
  noticeButton.hidden = !action;
  noticeButton.textContent = action?.label ?? "";
  noticeButton.onclick = () => {
    showNotice();
    action?.run();
  };
}

function showExample({ dataset }: HTMLButtonElement): void {
  requestCount++;
  showNotice();
  if (dataset.src !== figureHost.currentId) figureHost.showModel(String(dataset.src), { ...dataset });
  render();
}

async function showStoredModel(model: StoredModel, requestId = ++requestCount, steps?: string): Promise<void> {
  const json = await model.json.text();
  const pendingWrite = store.put(model);
  if (requestId === requestCount) {
    showNotice();
    if (model.id !== figureHost.currentId) figureHost.showModel(model.id, { model: json, caption: model.name, steps });
  }
  render();
  await pendingWrite.catch((error) => showNotice(`This browser could not keep ${model.name}: ${error?.message}`));
}

/** Validates a model, and only then stores and shows it. Returns whether it was valid. */
async function openModel(name: string, source: File | string, steps?: string): Promise<boolean> {
  const requestId = ++requestCount;
  let json = "";
  try {
    if (source instanceof File && source.size > MAX_FILE_BYTES) {
      throw new Error(`model must be at most 200 MB of JSON, not ${source.size.toLocaleString("en")} bytes`);
    }
    json = source instanceof File ? await source.text() : source;
    await figureHost.validateModel(json);
    await showStoredModel(await store.findOrCreate(name, json), requestId, steps);
    return true;
  } catch (error) {
    const sourceName = source instanceof File ? name : "The text";
    const isEditable = /^\s*\{/.test(json) && json.length <= MAX_EDITOR_LENGTH && json !== editorState.draft;
    const editAction = { label: "Correct it in the editor", run: () => editorPanel.correct(json) };
    showNotice(`${sourceName} was not opened: ${(error as Error).message}`, isEditable ? editAction : undefined);
    return false;
  }
}

async function removeOpenModel(): Promise<void> {
  const model = getOpenModel() as StoredModel;
  // Undo needs the text after the database has released its blob.
  const copy = { ...model, json: new Blob([await model.json.text()]) };
  const deletion = store.delete(model);
  showExample(exampleButtons[0]);
  showNotice(`${model.name} was removed from this browser.`, { label: "Undo", run: () => showStoredModel(copy) });
  noticeButton.focus();
  await deletion.catch((error) => showNotice(`This browser could not remove ${model.name}: ${error?.message}`));
}

/** Opens the models among `sources`, and then gives the figure the table of choices, if there is one. */
async function openSources(sources: (File | string)[]): Promise<void> {
  for (const source of sources.filter((candidate) => !isTable(candidate))) {
    const isOpened = await (typeof source === "string"
      ? openModel("Pasted model", source.trim())
      : openModel(source.name, source));
    // Stopping at an invalid file keeps its error on screen.
    if (!isOpened) return;
  }
  const tables = sources.filter(isTable);
  if (tables.length > 1)
    showNotice("Open one table of choices at a time. A column “subject” lets one table hold many subjects.");
  else if (tables.length) {
    showNotice();
    await figureHost.openChoices(tables[0]);
  }
}

/** Opens the files or the text of a drop or a paste. Text that targets a text field is left to that field. */
async function openTransferredData(event: Event, data: DataTransfer | null): Promise<void> {
  const sources = listTransferredSources(data);
  const isText = typeof sources[0] === "string";
  const [target] = event.composedPath() as Element[];
  const isInTextField =
    target.matches(TEXT_FIELD_SELECTOR) || event.composedPath().includes(getElement("#editor-text"));
  // The figure's fit panel handles a table that is dropped on it.
  const isHandled = event.defaultPrevented && sources.some(isTable) && !isInTextField;
  if (isHandled || (isText && isInTextField)) return;
  event.preventDefault();
  if (event.type !== "drop" || !isInternalDrag) await openSources(sources);
}

/** Returns whether a reload would restore everything. */
function saveState(): boolean {
  const isSessionSaved = saveSession({
    ...editorState,
    runs: figureHost.collectRuns(),
    currentId: figureHost.currentId ?? restoredId,
  });
  return (
    !store.hasUnsavedModels &&
    (isSessionSaved || (editorState.draft === undefined && !getOpenModel() && !figureHost.hasChoices))
  );
}

for (const example of exampleButtons) example.addEventListener("click", () => showExample(example));
getElement("#latest").addEventListener("click", () => showStoredModel(store.models[0]));
getElement("#remove").addEventListener("click", removeOpenModel);
historySelect.addEventListener("change", () => showStoredModel(store.models[historySelect.selectedIndex]));
getElement("#figure-container").addEventListener("freewheel-ready", render);
getElement("#figure-container").addEventListener("freewheel-change", () => editorPanel.render());

getElement("#open").addEventListener("click", () => filePicker.click());
filePicker.addEventListener("change", async () => {
  await openSources([...(filePicker.files ?? [])]);
  // The same file must fire `change` again if it is reselected.
  filePicker.value = "";
});

document.addEventListener("paste", (event) => openTransferredData(event, event.clipboardData));
document.addEventListener("drop", (event) => openTransferredData(event, event.dataTransfer));
for (const type of ["dragstart", "dragend"]) {
  document.addEventListener(type, () => {
    isInternalDrag = type === "dragstart";
  });
}
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (type === "dragover") event.preventDefault();
    document.body.classList.toggle("is-drop-target", type === "dragover" && !isInternalDrag);
  });
}

// A mobile browser may discard a hidden tab without firing `beforeunload`.
document.addEventListener("visibilitychange", saveState);
addEventListener("beforeunload", (event) => {
  if (!saveState()) event.preventDefault();
});

await store.load();
const restoredModel = store.models.find(({ id }) => id === restoredId);
if (figureHost.currentId) render();
else if (restoredModel) await showStoredModel(restoredModel);
else showExample(exampleButtons.find(({ dataset }) => dataset.src === restoredId) ?? exampleButtons[0]);
