import type { ReactNode } from "react";

/** In the reader's own time zone, so only for what the browser has fetched itself. */
export function Moment({ at, seconds }: { at: string; seconds?: boolean }): ReactNode {
  const text = new Date(at).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: seconds ? "medium" : "short",
  });
  return (
    <time dateTime={at} className="whitespace-nowrap">
      {text}
    </time>
  );
}
