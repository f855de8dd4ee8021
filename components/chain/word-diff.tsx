import { diffArrays } from "diff";
import type { ReactNode } from "react";
import { splitAtWords } from "@/lib/protocols/words";

/** Past this many changed words a difference is unreadable, and slow to find. */
const MAX_EDITS = 200;

const CLOCK_TIME = /(\d+(?::\d\d)+(?:\.\d+)?)/;

export function Removed({ children }: { children: ReactNode }): ReactNode {
  return <del className="me-0.5 rounded-sm bg-bad-soft text-bad">{children}</del>;
}

export function Inserted({ children }: { children: ReactNode }): ReactNode {
  return <ins className="rounded-sm bg-good-soft no-underline">{children}</ins>;
}

interface Run {
  same: string;
  removed: string;
  added: string;
}

/** A time such as 0:11.6 changes as a whole, where the segmenter would cut it at the colon. */
function piecesOf(text: string): string[] {
  return text.split(CLOCK_TIME).flatMap((part) => (CLOCK_TIME.test(part) ? [part] : splitAtWords(part)));
}

/** A lone space between two changes joins them, or a rewritten phrase would alternate word by word. */
export function runsOf(before: string, after: string): Run[] {
  const parts = diffArrays(piecesOf(before), piecesOf(after), { maxEditLength: MAX_EDITS });
  if (!parts) return [{ same: "", removed: before, added: after }];
  const runs: Run[] = [];
  for (const [index, part] of parts.entries()) {
    const text = part.value.join("");
    const isSame = !part.added && !part.removed;
    const joins = isSame && text.trim() === "" && index > 0 && index < parts.length - 1;
    let run = runs.at(-1);
    if (!run || (isSame && !joins)) runs.push((run = { same: "", removed: "", added: "" }));
    if (isSame && !joins) run.same = text;
    if (part.removed || joins) run.removed += text;
    if (part.added || joins) run.added += text;
  }
  return runs;
}

export function WordDiff({ before, after }: { before: string; after: string }): ReactNode {
  return runsOf(before, after).map(({ same, removed, added }, index) => (
    <span key={index}>
      {same}
      {removed && <Removed>{removed}</Removed>}
      {added && <Inserted>{added}</Inserted>}
    </span>
  ));
}
