import type { ReactNode } from "react";
import type { Stretch } from "@/lib/protocols/words";

/** Text with some stretches lit. They may overlap, and come in any order. */
export function MarkedText({ text, marks }: { text: string; marks: readonly Stretch[] }): ReactNode {
  const pieces: ReactNode[] = [];
  let done = 0;
  for (const { start, end } of marks.toSorted((a, b) => a.start - b.start)) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    pieces.push(
      text.slice(done, from),
      <mark
        key={from}
        className="rounded-sm bg-warn-soft font-medium text-warn underline decoration-wavy decoration-1 underline-offset-3"
      >
        {text.slice(from, end)}
      </mark>,
    );
    done = end;
  }
  return (
    <span className="user-text">
      {pieces}
      {text.slice(done)}
    </span>
  );
}
