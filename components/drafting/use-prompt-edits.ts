import { useEffect, useState } from "react";
import type { PromptText } from "@/lib/protocols/prompt-text";

export interface PromptEdit {
  text: PromptText;
  /** The revision that it was written on. */
  basedOn: number;
}

type Edits = Readonly<Partial<Record<string, PromptEdit>>>;

function readEdits(place: string): Edits {
  try {
    return JSON.parse(localStorage.getItem(place) ?? "{}") as Edits;
  } catch {
    return {};
  }
}

/** Unsaved texts by prompt. The browser keeps them, so leaving the page loses nothing. */
export function usePromptEdits(place: string): [Edits, (key: string, edit: PromptEdit | undefined) => void] {
  const [edits, setEdits] = useState(() => readEdits(place));
  useEffect(() => {
    try {
      localStorage.setItem(place, JSON.stringify(edits));
    } catch {
      // Storage is off or full, and the texts last as long as the page.
    }
  }, [place, edits]);
  return [edits, (key, edit) => setEdits((before) => ({ ...before, [key]: edit }))];
}
