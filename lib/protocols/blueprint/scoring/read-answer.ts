import { embeddedObjects } from "@/lib/formats/embedded-json";
import type { JsonObject } from "@/lib/protocols/protocol";
import type { ReferencePair } from "@/lib/protocols/scoring";
import { storableText } from "@/lib/protocols/value";
import { askedFields, valuesIn } from "./rubric";

const REASONING_END = /<\/(?:think|thinking|reasoning|thought)>/i;
const REASONING_START = /^\s*<(?:think|thinking|reasoning|thought)>/i;
const PLACEHOLDER = /^</;

/** Text that was copied from a chat window is indented with these, which JSON does not take for spaces. */
const FIXED_SPACE = /[\u00A0\u2007\u202F]/g;

function storable(_key: string, value: unknown): unknown {
  return typeof value === "string" ? storableText(value) : value;
}

function parseObject(text: string): JsonObject | undefined {
  if (!text.trimStart().startsWith("{")) return undefined;
  try {
    // A reviver is slow, and only an escape can bring in what cannot be stored.
    return JSON.parse(text, text.includes("\\u") ? storable : undefined) as JsonObject;
  } catch {
    return undefined;
  }
}

/** How many of the asked fields it fills. An echo of the answer template fills none. */
function filledBy(object: JsonObject, pair: ReferencePair): number {
  return askedFields(pair).filter(({ field }) => {
    const [first] = valuesIn(object, field, pair);
    return first !== undefined && !PLACEHOLDER.test(first);
  }).length;
}

/** Nothing is repaired. Of several objects, the fullest is the answer, and of equals the last. */
export function readAnswer(pair: ReferencePair, raw: unknown): JsonObject | null {
  if (raw === undefined) return null;
  const reply = storableText(typeof raw === "string" ? raw : JSON.stringify(raw)).replace(FIXED_SPACE, " ");
  const whole = parseObject(reply);
  if (whole) return whole;

  const text = reply.split(REASONING_END).at(-1) ?? "";
  // Reasoning that never ends was cut off, and what it tried out is no answer.
  if (REASONING_START.test(text)) return null;

  const candidates = [...new Set(embeddedObjects(text))]
    .sort((a, b) => text.lastIndexOf(a) - text.lastIndexOf(b))
    .map((source) => {
      const object = parseObject(source);
      return { source, object, filled: object ? filledBy(object, pair) : 0 };
    });
  const fullest = candidates.toSorted((a, b) => a.filled - b.filled).at(-1);
  if (fullest?.object && fullest.filled > 0) return fullest.object;
  // Beside a broken answer, a stray `{}` must not pass for an empty one.
  const longest = candidates.toSorted((a, b) => a.source.length - b.source.length).at(-1);
  return longest?.object ?? null;
}
