import type { FieldValue } from "@/lib/protocols/field";

// What is in an open editor, kept at every key. It is not a verdict: the editor opens again with it.
// In localStorage, which writes at once and so survives a tab that is closed mid-word.

export interface EditorAddress {
  assignmentId: string;
  episodeId: string;
  field: string;
}

function keyOf({ assignmentId, episodeId, field }: EditorAddress): string {
  return `undertone-typed/${assignmentId}/${episodeId}/${field}`;
}

export function keepHalfTyped(address: EditorAddress, value: FieldValue | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(keyOf(address));
    else localStorage.setItem(keyOf(address), JSON.stringify(value));
  } catch (error) {
    console.warn("This browser cannot keep half-typed text.", error);
  }
}

export function halfTyped(address: EditorAddress): FieldValue | undefined {
  try {
    const kept = localStorage.getItem(keyOf(address));
    // JSON turns a time that is not entered yet, NaN, into null.
    return kept === null
      ? undefined
      : (JSON.parse(kept, (_key, value: unknown) => value ?? NaN) as FieldValue);
  } catch {
    return undefined;
  }
}
