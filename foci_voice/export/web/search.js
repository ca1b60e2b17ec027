"use strict";
// The steps of collection/query.py, with its rules and the index's terms. A test holds the two to the same answers.

const UNSPACED = "\\u3040-\\u30ff\\u3400-\\u9fff";
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}])+`, "gu");
const NOT_SOUNDED = /[\u0300-\u036f]|['’]s(?![\p{L}\p{N}_])|['’]/gu;

// A word such as "constructor" must not find what every object has.
function entryIn(table, key) {
  return Object.prototype.hasOwnProperty.call(table, key) ? table[key] : undefined;
}

function wordsIn(text, rules) {
  const folded = text.toLowerCase().toUpperCase().toLowerCase().replace(/ς/g, "σ");
  const sounded = folded.replace(/0['’]s/g, "0s").normalize("NFKD").replace(NOT_SOUNDED, "");
  const plain = [...sounded].map((letter) => rules.plainLetters[letter] ?? letter).join("");
  return (plain.match(WORD) ?? []).slice(0, rules.mostWords).map((word) => entryIn(rules.sameWords, word) ?? word);
}

function wantsOf(query, { rules, glossary }) {
  const words = wordsIn(query, rules);
  const isTelling = (word) => !rules.idleWords.includes(word);
  const wantOf = (word, meant = []) =>
    [...word].length < rules.shortestBeginning || /^\p{Nd}+$/u.test(word)
      ? { anyOf: [...meant, word] }
      : { anyOf: meant, beginning: word };

  const mark = entryIn(rules.marks, words.join(" "));
  if (mark) return [{ anyOf: [mark] }];
  const before = words.filter(isTelling);
  const last = before.pop() ?? "";
  if (/^[0-9]+$/.test(last)) {
    const number = rules.numbered + last.replace(/^0+/, "");
    if (before.length && before.every((word) => rules.numberingWords.includes(word))) return [{ anyOf: [number] }];
    if (!before.length && (+last < rules.years[0] || +last > rules.years[1])) return [{ anyOf: [number, last] }];
  }
  const wants = [];
  for (let at = 0; at < words.length; ) {
    const phrase = words.slice(at, at + rules.longestPhrase);
    while (phrase.length > 1 && !entryIn(glossary, phrase.join(" "))) phrase.pop();
    const meant = entryIn(glossary, phrase.join(" "));
    if (meant && phrase[0] === "my") wants.push({ anyOf: meant });
    else wants.push(...phrase.filter(isTelling).map((word) => wantOf(word, meant)));
    at += phrase.length;
  }
  return wants.length ? wants : words.map((word) => wantOf(word));
}

// The positions, in order, of the photographs and of the people that meet every want.
function find(query, terms) {
  const sets = wantsOf(query, terms).map(({ anyOf, beginning }) => {
    const begun = beginning ? Object.keys(terms.having).filter((term) => term.startsWith(beginning)) : [];
    return new Set([...anyOf, ...begun].flatMap((term) => entryIn(terms.having, term) ?? []));
  });
  const found = [...(sets[0] ?? [])].filter((at) => sets.every((set) => set.has(at))).sort((a, b) => a - b);
  return { photos: found.filter((at) => at < terms.photos), people: found.filter((at) => at >= terms.photos) };
}
