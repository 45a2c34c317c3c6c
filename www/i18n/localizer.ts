// Formats one figure's messages and numbers.

import { type Formatters, IntlMessageFormat } from "intl-messageformat";
import type { MessageArguments } from "../generated/message-types.js";
import { type Catalog, parseMessage } from "./message-syntax.js";
import { createNumberFormats, createNumberFormatter, type NumberFormats } from "./number-formats.js";

export type MessageKey = keyof MessageArguments;

/** The keys of the messages that have no arguments. */
export type PlainMessageKey = {
  [Key in MessageKey]: keyof MessageArguments[Key] extends never ? Key : never;
}[MessageKey];

type Intersection<Union> = (Union extends unknown ? (value: Union) => void : never) extends (value: infer All) => void
  ? All
  : never;

/** A computed key needs the arguments of every message that it can name. */
type RestArguments<Values> = keyof Values extends never ? [values?: object] : [values: Values];
type ValuesOf<Key extends MessageKey> = Intersection<MessageArguments[Key]>;

/** A catalog, and the language whose plural and list rules its messages follow. */
export interface MessageSource {
  language: string;
  catalog: Catalog;
}

export interface LocalizerOptions {
  /** The locale of numbers. */
  locale: string;
  /** In order of precedence. The last has every key. */
  sources: MessageSource[];
  /** The figure's name, which is the first segment of its keys. */
  figure: string;
  /** Arguments of every message. An empty one is replaced by the message `<figure>.term.<name>`, if that exists. */
  figureArguments?: Record<string, string>;
}

/** Its members are closures, so they can be destructured. A new localizer means that text must be rendered again. */
export interface Localizer extends NumberFormats {
  /** An argument that is an array is formatted as a list, such as "A, B and C". */
  formatMessage<Key extends MessageKey>(key: Key, ...values: RestArguments<ValuesOf<Key>>): string;
  /** As `formatMessage`, for arguments that are markup. Returns the text and the arguments in reading order. */
  formatRichMessage<Key extends MessageKey, Part>(
    key: Key,
    values: { [Name in keyof ValuesOf<Key>]: ValuesOf<Key>[Name] | Part },
  ): (string | Part)[];
  /** Formats `<figure>.<path>`, or else `common.<path>`, if either exists. It is for code that serves every figure. */
  findFigureMessage(path: string): string | undefined;
  /** The key of the figure's own variant of a common message, which has the same arguments, or else `commonKey`. */
  getFigureKey<Key extends MessageKey & `common.${string}`>(commonKey: Key): Key;
}

/** The English messages are British, whose lists have no serial comma. */
const getListLocale = (language: string): string => (language === "en" ? "en-GB" : language);

function cacheByKey<Value>(create: (key: string) => Value): (key: string) => Value {
  const cache = new Map<string, Value>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, create(key));
    return cache.get(key) as Value;
  };
}

/** Plural rules follow a message's language, and numbers follow `locale`. */
function createFormatters(locale: string): Formatters {
  const getNumberFormat = cacheByKey((options) => ({ format: createNumberFormatter(locale, JSON.parse(options)) }));
  const getPluralRules = cacheByKey((args) => new Intl.PluralRules(...(JSON.parse(args) as [string])));
  return {
    getNumberFormat: (_, options = {}) => getNumberFormat(JSON.stringify(options)) as Intl.NumberFormat,
    getPluralRules: (...args) => getPluralRules(JSON.stringify(args)),
    getDateTimeFormat: (_, options) => new Intl.DateTimeFormat(locale, options),
  };
}

export function createLocalizer({ locale, sources, figure, figureArguments = {} }: LocalizerOptions): Localizer {
  const formatters = createFormatters(locale);
  const getListFormat = cacheByKey((language) => new Intl.ListFormat(getListLocale(language)));
  const findSource = (key: string) => sources.find(({ catalog }) => key in catalog);
  const compileMessage = cacheByKey((key) => {
    const source = findSource(key);
    if (!source) throw new Error(`the message "${key}" is not in the catalog`);
    const { language, catalog } = source;
    return { language, format: new IntlMessageFormat(parseMessage(catalog[key]), language, {}, { formatters }).format };
  });
  const implicitValues: Record<string, string> = { ...figureArguments };

  function formatParts(key: string, values: object = {}): unknown[] {
    const { language, format } = compileMessage(key);
    const allValues: Record<string, unknown> = { ...implicitValues };
    for (const [name, value] of Object.entries(values)) {
      allValues[name] = Array.isArray(value) ? getListFormat(language).format(value) : value;
    }
    return [format<unknown>(allValues)].flat();
  }
  // Most messages have no values, and each frame of a drag formats all of them.
  const formatPlainMessage = cacheByKey((key) => formatParts(key).join(""));
  const formatMessage = (key: string, values?: object): string =>
    values ? formatParts(key, values).join("") : formatPlainMessage(key);

  for (const [name, value] of Object.entries(figureArguments)) {
    const termKey = `${figure}.term.${name}`;
    if (!value && findSource(termKey)) implicitValues[name] = formatMessage(termKey);
  }

  const findFigureKey = cacheByKey((path) => [`${figure}.${path}`, `common.${path}`].find(findSource));

  return {
    ...createNumberFormats(locale),
    formatMessage: formatMessage as Localizer["formatMessage"],
    formatRichMessage: formatParts as Localizer["formatRichMessage"],
    findFigureMessage(path) {
      const key = findFigureKey(path);
      return key && formatMessage(key);
    },
    getFigureKey: <Key extends string>(commonKey: Key) => findFigureKey(commonKey.replace("common.", "")) as Key,
  };
}
