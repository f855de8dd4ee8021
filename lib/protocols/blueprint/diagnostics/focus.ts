import type { AskedLine, Focus } from "@/lib/protocols/tracing";
import { textIn } from "../scoring/answer-values";

export function focusOf({ known, start, end }: AskedLine, duration: number): Focus {
  const person = textIn(known, "subject") || textIn(known, "source_subject") || "the main person";
  return { person, start: start ?? 0, end: end ?? duration };
}
