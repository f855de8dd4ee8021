import type { AnswerField, AnswerForm, FormValues } from "@/lib/protocols/diagnostics";
import type { Json, JsonObject } from "@/lib/protocols/protocol";
import type { AskedLine } from "@/lib/protocols/tracing";
import { fieldNamed } from "../file-layout";
import { isObject } from "../read-value";
import { vocabularyOf } from "../scoring/answer-values";
import { SCORED_FIELDS } from "../scoring/rubric";

const AFTER_WORDING = /\n\n(?:Allowed labels:\n- |Known fields:\n\{)/;
const KINDS: Readonly<Partial<Record<string, AnswerField["kind"]>>> = { choice: "label", set: "set" };

function leavesOf(template: JsonObject): [string, Json][] {
  return Object.entries(template).flatMap(([key, inner]): [string, Json][] =>
    isObject(inner) ? leavesOf(inner) : [[key, inner]],
  );
}

/** Outside T1 a template may hold the object, but as something given. */
function isAsked(key: string, { task }: AskedLine): boolean {
  return SCORED_FIELDS.includes(key) && (key !== "object" || task === "T1");
}

function hintIn(placeholder: Json): string {
  const [first] = [placeholder].flat();
  return typeof first === "string" ? first.replace(/^<(.*)>$/s, "$1") : "";
}

/** From the template alone: which fields the reference has can give an answer away. */
export function templateFields(line: AskedLine): AnswerField[] {
  return [...new Map(leavesOf(line.answer_template))]
    .filter(([key]) => isAsked(key, line))
    .map(([key, placeholder]) => ({
      key,
      label: fieldNamed(key)?.label ?? key,
      hint: hintIn(placeholder),
      kind: KINDS[fieldNamed(key)?.kind ?? ""] ?? "text",
      options: vocabularyOf(key, line),
    }));
}

export function formOf(line: AskedLine): AnswerForm {
  const [wording = ""] = line.question.split(AFTER_WORDING);
  return { wording, known: line.known, fields: templateFields(line) };
}

export function answerOf(line: AskedLine, values: FormValues): JsonObject {
  function filled(template: JsonObject): JsonObject {
    const entries = Object.entries(template).flatMap(([key, inner]): [string, Json][] => {
      if (isObject(inner)) return [[key, filled(inner)]];
      if (!isAsked(key, line)) return [[key, inner]];
      const [first, ...rest] = values[key] ?? [];
      if (first === undefined) return [];
      return [[key, fieldNamed(key)?.kind === "set" ? [first, ...rest] : first]];
    });
    return Object.fromEntries(entries);
  }
  return filled(line.answer_template);
}
