// Persistence for models.html. Models are in IndexedDB, since one may be 200 MB; per-tab state is in sessionStorage.

import type { AttributePairs } from "../element/attributes.js";
import type { EditorState } from "./model-editor-panel.js";

/** A model that the reader has opened. */
export interface StoredModel {
  id: string;
  name: string;
  json: Blob;
  /** When it was last opened, in milliseconds since the epoch. */
  openedAt: number;
}

/** The per-tab state that is restored after a reload. */
export interface Session extends EditorState {
  /** The `id` of the open model, or the `src` of the open example. */
  currentId?: string;
  /** For each model that has been open, the attributes that restore its run. */
  runs: Record<string, AttributePairs>;
}

const STORAGE_KEY = "freewheel-models";

function awaitRequest<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Runs one request, and resolves when its transaction has committed. */
async function runTransaction<Result>(
  mode: IDBTransactionMode,
  createRequest: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  const openRequest = indexedDB.open(STORAGE_KEY);
  openRequest.onupgradeneeded = () => openRequest.result.createObjectStore(STORAGE_KEY, { keyPath: "id" });
  const database = await awaitRequest(openRequest);
  const transaction = database.transaction(STORAGE_KEY, mode);
  const request = createRequest(transaction.objectStore(STORAGE_KEY));
  database.close();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** The reader's models, the most recently opened first. If storage fails they stay in memory. */
export class ModelStore {
  #models: StoredModel[] = [];
  readonly #unsavedIds = new Set<string>();

  get models(): readonly StoredModel[] {
    return this.#models;
  }

  get hasUnsavedModels(): boolean {
    return this.#unsavedIds.size > 0;
  }

  async load(): Promise<void> {
    const models: StoredModel[] = await runTransaction("readonly", (store) => store.getAll()).catch(() => []);
    this.#models = models.sort((a, b) => b.openedAt - a.openedAt);
  }

  /** The stored model whose text is `json`, or else a new one with a unique name. */
  async findOrCreate(name: string, json: string): Promise<StoredModel> {
    const blob = new Blob([json]);
    for (const model of this.#models) {
      if (model.json.size === blob.size && (await model.json.text()) === (await blob.text())) return model;
    }
    const isTaken = (candidate: string): boolean => this.#models.some((model) => model.name === candidate);
    let uniqueName = name;
    for (let version = 2; isTaken(uniqueName); version++) uniqueName = `${name.replace(/ \(\d+\)$/, "")} (${version})`;
    return { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), name: uniqueName, json: blob, openedAt: 0 };
  }

  /** Moves `model` to the front of `models` synchronously. Rejects if it could not be written. */
  async put(model: StoredModel): Promise<void> {
    const record = { ...model, openedAt: Date.now() };
    this.#models = [record, ...this.#models.filter(({ id }) => id !== model.id)];
    this.#unsavedIds.add(model.id);
    await runTransaction("readwrite", (store) => store.put(record));
    this.#unsavedIds.delete(model.id);
  }

  async delete(model: StoredModel): Promise<void> {
    this.#models = this.#models.filter(({ id }) => id !== model.id);
    this.#unsavedIds.delete(model.id);
    await runTransaction("readwrite", (store) => store.delete(model.id));
  }
}

export function loadSession(): Session {
  try {
    return { runs: {}, ...JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}") };
  } catch {
    return { runs: {} };
  }
}

/** Returns false if storage is blocked or full. */
export function saveSession(session: Session): boolean {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(session));
    return true;
  } catch {
    return false;
  }
}
