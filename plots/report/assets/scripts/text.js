// Spells numbers for reading, and text for comparing.

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** Returns three significant digits, or a dash for no number. */
export function formatNumber(x) {
  if (typeof x !== "number") return "–";
  if (Number.isInteger(x) || Math.abs(x) >= 99.95) return whole.format(x);
  return Math.abs(x) < 1e-3 ? x.toExponential(1) : x.toPrecision(3);
}

/** Returns, for example, "1 node" or "1,200 nodes". */
export function count(n, one, many = `${one}s`) {
  return `${formatNumber(n)} ${n === 1 ? one : many}`;
}

// Letters that Unicode does not take apart into a plain letter and an accent.
const plainLetters = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", "’": "'" };

/** Drops case and accents, so that "zoe" finds "Zoë". */
export function fold(text) {
  const lower = text.toLowerCase();
  if (/^[ -~]*$/.test(lower)) return lower;
  return lower
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[øłđıßæœ’]/g, (letter) => plainLetters[letter]);
}

/** Orders text with numbers in it as people do: 2 before 10. */
export const compareText = new Intl.Collator("en", { numeric: true }).compare;
