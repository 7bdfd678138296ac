// Reads a table's filter: plain words, and conditions such as size≥10 or verdict=hub-led. A row must meet all.

import { fold } from "report/text.js";

/** A filter that cannot be read. Its message says why. */
export class NotUnderstood extends Error {}

const signs = { "==": "=", "≠": "!=", "<>": "!=", "≤": "<=", "=<": "<=", "≥": ">=", "=>": ">=" };

const comparisons = {
  "=": (x, limit) => x === limit,
  "!=": (x, limit) => x !== limit,
  "<": (x, limit) => x < limit,
  "<=": (x, limit) => x <= limit,
  ">": (x, limit) => x > limit,
  ">=": (x, limit) => x >= limit,
};

const token = /["“](?<quoted>[^"”]*)["”]?|(?<sign>[<>=≤≥≠]+|!=)|(?<word>(?:[^\s"“<>=≤≥≠!]|!(?!=))+)/g;

// Commas may only separate thousands, so that 0,5 is refused rather than misread.
const number = /^[-+]?([1-9]\d{0,2}(,\d{3})+|\d+|(?=\.\d))(\.\d*)?(e[-+]?\d+)?$/i;

function tokenize(query) {
  const tokens = Array.from(query.matchAll(token), ({ groups }) => ({
    text: groups.quoted ?? groups.sign ?? groups.word.replace(/[,;]$/, ""),
    isSign: groups.sign !== undefined,
    isQuoted: groups.quoted !== undefined,
  }));
  return tokens.filter((t) => t.isQuoted || !["", "and", "&", "&&"].includes(t.text.toLowerCase()));
}

function columnNamed(name, columns) {
  const wanted = fold(name);
  const column = columns.find((c) => [c.key, c.title, ...(c.aliases ?? [])].map(fold).includes(wanted));
  if (column) return column;
  throw new NotUnderstood(`there is no column “${name}”. There are ${columns.map((c) => c.key).join(", ")}.`);
}

/** Returns the texts by which a cell can be found. */
function textsOf(column, row) {
  return column.names?.(row) ?? [String(column.value(row) ?? "")];
}

/** Reports whether a folded text is the whole of a cell, or one of its words. */
function hasWord(cell, wanted) {
  return fold(cell) === wanted || cell.split(/[\s,:]+/).some((word) => fold(word) === wanted);
}

/** Reports whether a folded text is part of a name, without cutting a number: 9 is no part of 19. */
function hasPart(name, wanted) {
  const pieces = fold(name).split(wanted);
  const cuts = (before, after) => /\d$/.test(before) && /^\d/.test(after);
  return pieces.slice(1).some((after, i) => !cuts(pieces[i], wanted) && !cuts(wanted, after));
}

function numberTest(column, sign, text) {
  if (!number.test(text)) throw new NotUnderstood(`“${text}” is not a number, such as 1,000 or 0.05.`);
  const limit = Number(text.replaceAll(",", ""));
  return (row) => {
    const value = column.value(row) ?? "";
    return value !== "" && comparisons[sign](Number(value), limit);
  };
}

function textTest(column, sign, { text, isQuoted }) {
  if (sign !== "=" && sign !== "!=") throw new NotUnderstood(`${column.key} is text, so it takes = or !=.`);
  const wanted = fold(text);
  // Only names match in part, since "male" is part of "female", and "supported" of "unsupported".
  const loosely = column.names && wanted !== "" ? hasPart : hasWord;
  const matches = (cell) => (isQuoted ? fold(cell) === wanted : loosely(cell, wanted));
  if (column.choices && !column.choices.some(matches)) {
    throw new NotUnderstood(`on this page, ${column.key} is one of ${column.choices.join(", ")}.`);
  }
  return (row) => [...textsOf(column, row), ...(column.synonyms?.(row) ?? [])].some(matches) === (sign === "=");
}

function conditionTest(name, signToken, value, columns) {
  const sign = signs[signToken.text] ?? signToken.text;
  if (!Object.hasOwn(comparisons, sign)) throw new NotUnderstood(`“${sign}” is none of =, !=, <, <=, > and >=.`);
  if (!value || value.isSign) throw new NotUnderstood(`“${name}${signToken.text}” needs a value.`);
  const column = columnNamed(name, columns);
  if (column.mayHoldNumbers && /[<>]/.test(sign)) return numberTest(column, sign, value.text);
  // A column such as the leaders has both a count and names.
  const byNumber = column.numeric && (!column.names || (number.test(value.text) && !value.isQuoted));
  return byNumber ? numberTest(column, sign, value.text) : textTest(column, sign, value);
}

function wordTest({ text, isSign, isQuoted }, columns) {
  if (isSign) throw new NotUnderstood(`“${text}” needs a column before it. Put quotes around a name with such signs.`);
  if (!isQuoted && ["or", "|", "||", "not"].includes(text.toLowerCase())) {
    throw new NotUnderstood(`a row must meet every condition, so there is no “${text}”.`);
  }
  const wanted = fold(text);
  const searched = columns.filter((c) => !c.numeric || c.names);
  const isIn = (column, row) =>
    textsOf(column, row).some((cell) => fold(cell).includes(wanted)) ||
    column.synonyms?.(row).some((synonym) => hasWord(synonym, wanted));
  return (row) => searched.some((column) => isIn(column, row));
}

/** Returns a test of rows, and the plain words of the query. It throws NotUnderstood. */
export function parseQuery(query, columns) {
  const tokens = tokenize(query);
  const tests = [];
  const words = [];
  while (tokens.length > 0) {
    const first = tokens.shift();
    if (!first.isSign && tokens[0]?.isSign) {
      tests.push(conditionTest(first.text, tokens.shift(), tokens.shift(), columns));
    } else {
      tests.push(wordTest(first, columns));
      words.push(first.text);
    }
  }
  return { test: (row) => tests.every((test) => test(row)), words };
}
