// Finds nodes and communities by any part of their names.

import { fold, SEPARATORS } from "report/text.js";

// How well a name matches a search, from the best.
const EXACT = 0;
const FOLDED = 1;
const START = 2;
const WITHIN = 3;
const NONE = 4;

/** Returns a function that grades a name and its folded form. The name must hold each word of the text, in any order. */
function grader(text) {
  const whole = fold(text);
  const words = text.split(SEPARATORS).filter(Boolean).map(fold);
  return (name, folded) => {
    if (folded === whole) return name === text ? EXACT : FOLDED;
    if (folded.startsWith(whole)) return START;
    return words.length > 0 && words.every((word) => folded.includes(word)) ? WITHIN : NONE;
  };
}

/** The names of some things of one kind, such as "node". Each list has a name for each thing, or is empty. */
export class Names {
  constructor(kind, ...lists) {
    this.kind = kind;
    this.lists = lists.map((names) => ({ names, folded: names.map(fold) }));
  }

  /** Returns each match as its `id` and its `grade`, of which the lowest is best. "node 286" finds the node 286. */
  search(text) {
    const grades = new Map();
    for (const gradeOf of [...new Set([text, text.replace(new RegExp(`^${this.kind}\\s+`, "i"), "")])].map(grader)) {
      for (const { names, folded } of this.lists) {
        names.forEach((name, id) => {
          const grade = gradeOf(name, folded[id]);
          if (grade < NONE && grade < (grades.get(id) ?? NONE)) grades.set(id, grade);
        });
      }
    }
    return Array.from(grades, ([id, grade]) => ({ id, grade }));
  }
}
