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
const plainLetters = { ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ß: "ss", æ: "ae", œ: "oe" };

/** What stands between the words of a name. */
export const SEPARATORS = /[\s\p{Pd}_.,:;'’"“”/]+/gu;

/**
 * Drops case, accents and what stands between words, so that "zoe smith" finds "Zoë-Smith" and "ZoeSmith".
 * Two numbers stay apart, and a sign at either end stays, so that 1-2 is not 12 and -1 is not 1.
 */
export function fold(text) {
  let plain = text.trim().toLowerCase();
  if (/^[a-z\d]*$/.test(plain)) return plain;
  if (!/^[ -~]*$/.test(plain)) {
    plain = plain.normalize("NFKD").replace(/\p{M}/gu, "");
    plain = plain.replace(/[øłđðþıßæœ]/g, (letter) => plainLetters[letter]);
  }
  return plain.replace(SEPARATORS, (gap, at) => {
    const around = plain.charAt(at - 1) + plain.charAt(at + gap.length);
    if (around.length < 2) return gap;
    return /\d\d/.test(around) ? " " : "";
  });
}

/** Orders text with numbers in it as people do: 2 before 10. */
export const compareText = new Intl.Collator("en", { numeric: true }).compare;
