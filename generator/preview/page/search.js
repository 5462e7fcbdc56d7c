// Finds words in names and in printed text, and says where and how well they match.

import { folded, origins } from "./folding.js";

// The sorts of match, best first.
export const RANKS = ["In the name", "In the text", "Your words, but apart"];
const [IN_NAME, IN_TEXT, APART] = RANKS.keys();
const AROUND = 36;

const foldings = new Map();
const MOST_FOLDINGS = 50_000;

function foldedOnce(text) {
  if (foldings.size > MOST_FOLDINGS) foldings.clear();
  if (!foldings.has(text)) foldings.set(text, folded(text));
  return foldings.get(text);
}

// "2 rounds" is not found in "12 rounds".
const pattern = (term) => (/^\d/.test(term) ? "(?<!\\d)" : "") + term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

// Null if there is nothing to search for. Otherwise a function that gives a match, or null.
// `texts` are the printed ones, face by face. `others` count too, as a piece's cells do.
export function searchFor(query) {
  const terms = folded(query).split(" ").filter(Boolean);
  if (!terms.length) return null;
  const words = terms.map((term) => new RegExp(pattern(term)));
  const phrase = new RegExp(terms.map(pattern).join(" ?"), "g");
  return (name, texts, others) => {
    const sources = [...texts, ...others];
    const [ownName, ...plain] = [name, ...sources].map(foldedOnce);
    if (words.every((word) => word.test(ownName))) {
      return { rank: IN_NAME, isExact: ownName === terms.join(" ") };
    }
    const counts = plain.map((text) => text.match(phrase)?.length ?? 0);
    const first = counts.findIndex(Boolean);
    if (first >= 0) {
      const faces = [...texts.keys()].filter((at) => counts[at]);
      const times = faces.reduce((sum, at) => sum + counts[at], 0);
      return { rank: IN_TEXT, times, faces, excerpt: excerpt(sources[first], plain[first], phrase) };
    }
    const isAnywhere = (word) => word.test(ownName) || plain.some((text) => word.test(text));
    return words.every(isAnywhere) ? { rank: APART } : null;
  };
}

// What is printed before the first match, the match, and what comes after it.
function excerpt(text, plain, phrase) {
  const [found] = plain.matchAll(phrase);
  const places = origins(text);
  const [start, end] = [places[found.index], places[found.index + found[0].length]];
  const [before, after] = [text.slice(0, start), text.slice(end)];
  return [
    before.length > AROUND ? `…${before.slice(-AROUND).replace(/^\S*\s/, "")}` : before,
    text.slice(start, end).replace(/-\n/g, "-"),
    after.length > AROUND ? `${after.slice(0, AROUND).replace(/\s\S*$/, "")}…` : after,
  ];
}
