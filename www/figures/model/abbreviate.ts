// Abbreviation of a model's labels that keeps distinct labels distinct.

import { bisector, range } from "d3-array";

/** Upper bound on the characters of an abbreviation. No canvas fits more in a line. */
const MAX_CHARACTER_COUNT = 400;

const isWordCharacter = (character = ""): boolean => /[\p{L}\p{N}]/u.test(character);

/** For each other label, the index of the first character of `characters` at which the two differ. */
function findDistinguishingIndices(characters: string[], labels: readonly string[]): number[] {
  const label = characters.join("");
  const indices = labels.flatMap((other) => {
    if (other === label || other[0] !== label[0]) return [];
    const otherCharacters = [...other];
    const index = characters.findIndex((character, position) => character !== otherCharacters[position]);
    return index < 0 ? characters.length - 1 : index;
  });
  return [...new Set(indices)];
}

/** Character indices by importance: the distinguishing ones, the rest of their words, and then from the start. */
function rankCharacters(characters: string[], labels: readonly string[]): number[] {
  const anchors = findDistinguishingIndices(characters, labels);
  const extendToWordEdge = (anchor: number, direction: number): number[] => {
    const indices = [];
    for (let index = anchor + direction; isWordCharacter(characters[index]); index += direction) indices.push(index);
    return indices;
  };
  const wordIndices = [1, -1].flatMap((direction) => anchors.flatMap((anchor) => extendToWordEdge(anchor, direction)));
  return [...new Set([...anchors, ...wordIndices, ...characters.keys()])].slice(0, MAX_CHARACTER_COUNT);
}

/**
 * The longest abbreviation of `label` for which `fits` holds, or "" if there is none. It keeps the
 * characters that distinguish `label` from the other `labels`, and replaces each omitted range with "…".
 */
export function abbreviate(label: string, labels: readonly string[], fits: (text: string) => boolean): string {
  if (fits(label)) return label;
  const characters = [...label];
  const ranking = rankCharacters(characters, labels);
  const abbreviateToCount = (count: number): string => {
    const retainedIndices = new Set(ranking.slice(0, count));
    const maskedCharacters = characters.map((character, index) => (retainedIndices.has(index) ? character : "…"));
    return maskedCharacters.join("").replace(/\s*…[\s…]*/g, "…");
  };
  const count = bisector((candidate: number) => Number(!fits(abbreviateToCount(candidate)))).left(
    range(1, ranking.length),
    1,
  );
  return count ? abbreviateToCount(count) : "";
}
