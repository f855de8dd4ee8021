import type { Json, JsonObject, Leak, PairContent } from "../protocol";
import { liesWithin, occurrences, type Stretch, type Word, wordsOf } from "../words";
import { ALL_FIELDS } from "./fields";
import { RATING_WORDS, STOP_WORDS, WORD_FAMILIES } from "./leak-words";
import { namesOf } from "./people";
import { CATEGORY_LIST } from "./variability";
import { FIXED_PHRASES, peopleInWording } from "./wording";

const RUN_LENGTH = 3;
const TELLING_WORDS_IN_RUN = 2;
const NEARBY_WORDS = 3;
const BRACKETED_PERSON = /\[[^[\]\n]{1,200}\]/g;

const KINDS = new Map(ALL_FIELDS.map(({ key, kind }) => [key, kind]));

/** What a question must not tell, and the people whom it may name freely. */
interface Secrets {
  labels: { field: string; label: string }[];
  texts: { field: string; words: string[] }[];
  people: string[];
}

function leavesOf(object: JsonObject): [string, Json][] {
  return Object.entries(object).flatMap(([key, value]): [string, Json][] => {
    if (Array.isArray(value)) return value.map((element) => [key, element]);
    return typeof value === "object" && value !== null ? leavesOf(value) : [[key, value]];
  });
}

function secretsOf(pair: PairContent): Secrets {
  const secrets: Secrets = { labels: [], texts: [], people: peopleInWording(pair.wording) };
  for (const [field, value] of leavesOf(pair.answer)) {
    if (typeof value !== "string") continue;
    const kind = KINDS.get(field);
    if (kind === "person") {
      secrets.people.push(value);
    } else if (kind === "text" || kind === "personText") {
      secrets.texts.push({ field, words: wordsOf(value).map(({ folded }) => folded) });
    } else if (value !== pair.known["affective_state.coarse_category"]) {
      // T2 gives the category felt, and the one shown may be the same.
      secrets.labels.push({ field, label: value });
    }
  }
  return secrets;
}

/** The text's words outside `exempt`, in passages that no line break or exempt word interrupts. */
function passagesOf(text: string, exempt: readonly Stretch[]): Word[][] {
  const passages: Word[][] = [];
  let previous: Word | undefined;
  for (const word of wordsOf(text)) {
    if (liesWithin(word, exempt)) {
      previous = undefined;
      continue;
    }
    if (!previous || text.slice(previous.end, word.start).includes("\n")) passages.push([]);
    passages.at(-1)?.push(word);
    previous = word;
  }
  return passages;
}

function phraseMentions(passage: readonly Word[], label: string): Stretch[] {
  const phrase = wordsOf(label).map(({ folded }) => folded);
  return passage.flatMap(({ start }, index) => {
    const last = passage[index + phrase.length - 1];
    const isThere = phrase.every((word, at) => passage[index + at]?.folded.replace(/'s$/, "") === word);
    return last && isThere ? [{ start, end: last.end }] : [];
  });
}

function labelMentions(text: string, passage: readonly Word[], field: string, label: string): Stretch[] {
  // By any of its words, since a project may call Anger "Angry".
  const family = [...WORD_FAMILIES.values()].find((words) => words.has(label.toLowerCase()));
  if (family) return passage.filter(({ folded }) => family.has(folded.replace(/'s$/, "")));
  if (CATEGORY_LIST.fields.includes(field)) return phraseMentions(passage, label);
  return passage.filter((word, index) => {
    if (word.folded !== label.toLowerCase()) return false;
    const nearby = passage.slice(Math.max(0, index - NEARBY_WORDS), index + NEARBY_WORDS + 1);
    const standsAsLabel = text.startsWith(label, word.start) && !/^[ -]\p{L}/u.test(text.slice(word.end));
    return standsAsLabel || nearby.some(({ folded }) => RATING_WORDS.has(folded));
  });
}

/** The stretches of the passage in which every `RUN_LENGTH` words in a row are also in a row in the answer. */
function sharedRuns(passage: readonly Word[], answer: readonly string[]): Word[][] {
  const length = Math.min(RUN_LENGTH, answer.length);
  if (length === 0) return [];
  const sequencesOf = (words: readonly string[]): string[] =>
    words.slice(length - 1).map((_, index) => words.slice(index, index + length).join(" "));
  const inAnswer = new Set(sequencesOf(answer));
  const shared = sequencesOf(passage.map(({ folded }) => folded)).map((sequence) => inAnswer.has(sequence));

  const runs: Word[][] = [];
  let first = 0;
  for (const [index, isShared] of shared.entries()) {
    if (!isShared) first = index + 1;
    else if (!shared[index + 1]) runs.push(passage.slice(first, index + length));
  }
  return runs;
}

function tellingWordTest(text: string, people: readonly string[]): (word: Word) => boolean {
  const labels = [...people, ...(text.match(BRACKETED_PERSON) ?? [])];
  const mentions = [...new Set(labels)].flatMap((label) => occurrences(text, label));
  const names = new Set(wordsOf(labels.flatMap(namesOf).join(" ")).map(({ folded }) => folded));
  return (word) =>
    !STOP_WORDS.has(word.folded) && !names.has(word.folded.replace(/'s$/, "")) && !liesWithin(word, mentions);
}

function runMentions(
  passage: readonly Word[],
  answer: string[],
  isTelling: (word: Word) => boolean,
): Stretch[] {
  return sharedRuns(passage, answer).flatMap((run) => {
    const [first, last] = [run[0], run.at(-1)];
    const needed = run.length >= answer.length ? 1 : TELLING_WORDS_IN_RUN;
    return first && last && run.filter(isTelling).length >= needed
      ? [{ start: first.start, end: last.end }]
      : [];
  });
}

/** In reading order, and never overlapping, so that each can be marked as it is. */
function merged(leaks: Leak[]): Leak[] {
  const result: Leak[] = [];
  for (const leak of leaks.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = result.at(-1);
    if (last && leak.start < last.end) last.end = Math.max(last.end, leak.end);
    else result.push(leak);
  }
  return result;
}

function leaksIn(knownKey: string | null, text: string, exempt: readonly string[], secrets: Secrets): Leak[] {
  const isTelling = tellingWordTest(text, secrets.people);
  const exemptStretches = exempt.flatMap((part) => occurrences(text, part));
  const found = passagesOf(text, exemptStretches).flatMap((passage) => [
    ...secrets.labels.map(({ field, label }) => ({ field, at: labelMentions(text, passage, field, label) })),
    ...secrets.texts.map(({ field, words }) => ({ field, at: runMentions(passage, words, isTelling) })),
  ]);
  return merged(
    found.flatMap(({ field, at }) => at.map(({ start, end }) => ({ knownKey, start, end, field }))),
  );
}

/** The words of a question that give its answer away: in its wording first, then in its known free text. */
export function findLeaks(pair: PairContent, wording: string): Leak[] {
  const secrets = secretsOf(pair);
  const inKnown = Object.entries(pair.known).flatMap(([key, value]) => {
    const isFreeText = KINDS.get(key.slice(key.lastIndexOf(".") + 1)) === "text";
    return isFreeText && typeof value === "string" ? leaksIn(key, value, [], secrets) : [];
  });
  return [...leaksIn(null, wording, [...pair.quoted, ...FIXED_PHRASES], secrets), ...inKnown];
}
