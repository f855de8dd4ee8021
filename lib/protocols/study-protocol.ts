import { fieldsOf } from "./field";
import type { Finding, Procedure, Protocol } from "./protocol";

type Declared = "id" | "version" | "name" | "about" | "nouns" | "form";
type Refined = "brief" | "narrow" | "follow";

export interface StudyDeclaration extends Pick<Protocol, Declared>, Partial<Pick<Protocol, Refined>> {
  procedure: Omit<Procedure, "isAdjudicated">;
  /** The keys of the fields that may stay empty. */
  optional?: readonly string[];
  /** Rules beyond "every other field is answered". */
  rules?: Protocol["check"];
}

export function errorOn(field: string, code: string, message: string): Finding {
  return { severity: "error", code, field, message, fixes: [] };
}

/** A protocol whose raters each fill in one form an item, from nothing. It has no drafts and makes no QA pairs. */
export function studyProtocol({ optional = [], rules, procedure, ...declared }: StudyDeclaration): Protocol {
  return {
    procedure: { ...procedure, isAdjudicated: false },
    check: (values, context) => [
      ...fieldsOf(declared.form(context.settings))
        .filter(({ key }) => values[key] === undefined && !optional.includes(key))
        .map(({ key, label }) => errorOn(key, "missing", `${label} has no answer yet.`)),
      ...(rules?.(values, context) ?? []),
    ],
    brief: () => [],
    narrow: () => undefined,
    follow: () => ({}),
    switches: [],
    tasks: [],
    summarize: () => ({}),
    blindDraft: () => ({}),
    mistakesFor: () => [],
    pairs: () => [],
    findLeaks: () => [],
    ...declared,
  };
}
