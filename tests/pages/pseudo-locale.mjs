// Pseudo-translations of the English catalog. They contain no ASCII letter, so any that a figure shows is from elsewhere.

import { readFileSync } from "node:fs";
import { parse, TYPE } from "@formatjs/icu-messageformat-parser";
import { printAST } from "@formatjs/icu-messageformat-parser/printer.js";

const ENGLISH = JSON.parse(readFileSync("dist/freewheel-messages.json", "utf8"));
const LENGTH_FACTOR = 1.4;
const ASCII_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ACCENTED_LETTERS = "áƀçđéƒğĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇĐÉƑĞĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ";
const HEBREW_LETTERS = "אבגדהוזחטיכלמנסעפצקרשתאבגד".repeat(2);

function createCatalog(translateText) {
  const translateElements = (elements) => {
    for (const element of elements) {
      if (element.type === TYPE.literal) element.value = translateText(element.value);
      for (const { value } of Object.values(element.options ?? {})) translateElements(value);
    }
    return elements;
  };
  return Object.fromEntries(
    Object.entries(ENGLISH).map(([key, message]) => [
      key,
      printAST(translateElements(parse(message, { ignoreTag: true }))),
    ]),
  );
}

const replaceLetters = (text, letters) => text.replace(/[a-z]/gi, (letter) => letters[ASCII_LETTERS.indexOf(letter)]);

/** Repeats letters evenly, so that the words get longer and not more numerous. */
function lengthenText(text) {
  const letterCount = text.match(/[a-z]/gi)?.length;
  const extraPerLetter = ((LENGTH_FACTOR - 1) * text.length) / letterCount;
  let index = 0;
  return text.replace(/[a-z]/gi, (letter) => {
    const extraCount = Math.round(extraPerLetter * (index + 1)) - Math.round(extraPerLetter * index++);
    return letter + letter.toLowerCase().repeat(extraCount);
  });
}

export const LONG_MESSAGES = createCatalog((text) => replaceLetters(lengthenText(text), ACCENTED_LETTERS));
export const RIGHT_TO_LEFT_MESSAGES = createCatalog((text) => replaceLetters(text, HEBREW_LETTERS));
