import type { FieldValue, Option, Values } from "@/lib/protocols/field";
import type { InquiryAnswers } from "@/lib/protocols/inquiry";
import type { Json } from "@/lib/protocols/protocol";
import { MAX_TEXT_LENGTH } from "@/lib/protocols/value";

/** What came of one question. The start of a reply that cannot be read is kept, to show why. */
export type Answer = { value: string | string[] } | { unread: string };

const KEPT_LENGTH = 200;
const LEAD_IN = /^[\s*_#]*(my |final )?answer[\s*_]*:[\s*_]*/i;
/** A number before a label, as in `4 - Quite a bit positive` or a numbered list. */
const NUMBERING = /^\d+ (?=\S)/;

/** Without a model's thinking. Where that never ended, there is no answer. */
function saidIn(reply: string): string {
  const text = reply.split("</think>").at(-1) ?? "";
  return text.includes("<think>") ? "" : text.trim().replace(LEAD_IN, "");
}

/** Case, punctuation and Markdown make no difference. */
function wordsOf(text: string): string {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  ).join(" ");
}

function unread(reply: string): Answer {
  return {
    unread: Array.from(saidIn(reply) || reply.trim())
      .slice(0, KEPT_LENGTH)
      .join(""),
  };
}

export function readReasoning(reply: string): Answer {
  const text = saidIn(reply);
  return text === "" || text.length > MAX_TEXT_LENGTH ? unread(reply) : { value: text };
}

/** A line that is one label. A label inside a sentence does not count, since the sentence may deny it. */
export function readChoice(reply: string, options: readonly Option[]): Answer {
  const lines = saidIn(reply)
    .split("\n")
    .map((line) => wordsOf(line.replace(LEAD_IN, "")));
  const said = new Set(lines.flatMap((line) => [line, line.replace(NUMBERING, "")]));
  const [chosen, rival] = options.filter(({ label }) => said.has(wordsOf(label)));
  return chosen && !rival ? { value: chosen.id } : unread(reply);
}

/** The groups that a stretch of text consists of. None where it holds anything else. */
function groupsIn(piece: string, options: readonly Option[]): string[] {
  let rest = ` ${wordsOf(piece.replace(LEAD_IN, ""))} `;
  const ids: string[] = [];
  for (const { id, label } of options.toSorted((a, b) => b.label.length - a.label.length)) {
    const without = rest.replace(` ${wordsOf(label)} `, " ");
    if (without !== rest) ids.push(id);
    rest = without;
  }
  return /^( (and|\d+))* $/.test(rest) ? ids : [];
}

/** Groups between semicolons, commas or lines, or "None". What is no group is passed over where others are. */
export function readGroups(reply: string, options: readonly Option[]): Answer {
  const pieces = saidIn(reply).split(/[;；\n]/);
  const named = new Set(pieces.flatMap((piece) => groupsIn(piece, options)));
  const saysNone = pieces.some((piece) => wordsOf(piece.replace(LEAD_IN, "")) === "none");
  if (saysNone === named.size > 0) return unread(reply);
  return { value: options.map(({ id }) => id).filter((id) => named.has(id)) };
}

/** These are the values that the readers above made. */
function answerOf(stored: Json | undefined): Answer | undefined {
  return stored as Answer | undefined;
}

/** Undefined where there is no reply, or none that could be read. */
export function valueAt(answers: InquiryAnswers, key: string): FieldValue | undefined {
  const answer = answerOf(answers[key]);
  return answer && "value" in answer ? answer.value : undefined;
}

export function valuesOf(answers: InquiryAnswers): Values {
  return Object.fromEntries(Object.keys(answers).map((key) => [key, valueAt(answers, key)]));
}

export function unreadIn(answers: InquiryAnswers): string[] {
  return Object.values(answers).flatMap((stored) => {
    const answer = answerOf(stored);
    return answer && "unread" in answer ? answer.unread : [];
  });
}
