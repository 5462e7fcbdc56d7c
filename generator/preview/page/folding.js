// Makes texts alike that differ only in case, accents, apostrophes, hyphens or line breaks.

const SPELT = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ" };
const UNSPACED = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}]";
// A hyphen between letters may be typed, or come from dividing a word at the end of a line.
const JOINT = `(?<=[\\p{L}\\p{M}])[-‐‑]\\n?(?=\\p{L})|(?<=${UNSPACED})\\n`;
const STEP = new RegExp(`(${JOINT}|['’‘ʼ‚´\`\\p{Cf}])|(\\s+)|([a-zA-Z0-9]+)|.`, "gsu");

function plain(sign) {
  const bare = sign.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return SPELT[bare] ?? bare.replace(/[“”„«»]/, '"').replace(/[‐‑–—−]/, "-");
}

const step = (all, dropped, space, ascii) => (dropped ? "" : space ? " " : ascii ? all.toLowerCase() : plain(all));

export const folded = (text) => text.replace(STEP, step);

// For each place in the folded text, the place in `text` that it comes from.
export function origins(text) {
  const places = [];
  for (const found of text.matchAll(STEP)) {
    const { length } = step(...found);
    for (let at = 0; at < length; at++) places.push(found.index + (found[3] ? at : 0));
  }
  return [...places, text.length];
}
