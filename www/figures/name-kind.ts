/** A name in lower case that does not begin with an English determiner. */
const COMMON_NOUN_PATTERN = /^(?!(?:the|an?|my|your|his|her|its|our|their) )\p{Ll}/u;

/** Selects the grammar for an author's `name`: in English a `noun` takes an article, and a `name` does not. */
export function getNameKind(name: string): "default" | "noun" | "name" {
  if (!name) return "default";
  return COMMON_NOUN_PATTERN.test(name) ? "noun" : "name";
}
