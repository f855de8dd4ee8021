import type { Cue } from "@/lib/formats/cue";
import type { FieldValue } from "@/lib/protocols/field";
import { proseOf } from "@/lib/protocols/prose";
import { DEFAULT_SETTINGS } from "@/lib/protocols/protocol";
import type { Conclusion, FieldFlag } from "@/lib/protocols/reasoning";
import type { Derivation } from "@/lib/protocols/tracing";
import { asSpan } from "@/lib/protocols/value";
import { findWarnings } from "../warnings";

function citationFault({ id, premises }: Conclusion, { faults }: Derivation): string | undefined {
  const broken = faults.filter((fault) => fault.id === id).map(({ message }) => message);
  if (premises.length === 0) return ["This has no valid citation.", ...broken].join(" ");
  return broken.length > 0 ? broken.join(" ") : undefined;
}

/** A spoken anchor is a quotation, with or without the marks. */
function wordsOf(value: FieldValue | undefined): string | undefined {
  const span = asSpan(value);
  if (span?.kind !== "utterance" || !span.text) return span?.text ?? proseOf(value);
  return /["“„«「『]/.test(span.text) ? span.text : `“${span.text}”`;
}

/** Holds any text to the rule that the protocol has for the subject's words. */
function misquotation(text: string | undefined, cues: readonly Cue[]): string | undefined {
  const warnings = findWarnings({ verbal_content: text }, { settings: DEFAULT_SETTINGS, cues });
  return warnings.find(({ code }) => code === "quotation")?.message;
}

export function flagsOf(derivation: Derivation, cues: readonly Cue[]): FieldFlag[] {
  const flags: FieldFlag[] = [];
  for (const conclusion of derivation.conclusions.filter(({ given }) => !given)) {
    const uncited = citationFault(conclusion, derivation);
    for (const field of conclusion.fields) {
      const misquoted = misquotation(wordsOf(derivation.values[field]), cues);
      if (uncited) flags.push({ field, kind: "uncited", message: uncited });
      if (misquoted) flags.push({ field, kind: "misquoted", message: misquoted });
    }
  }
  return flags;
}
