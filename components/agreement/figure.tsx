import type { ReactNode } from "react";
import type { Estimate } from "@/lib/stats/bootstrap";
import { REASONS } from "@/lib/stats/statistic";

/** With a real minus sign, and never −0.00. */
function decimal(value: number): string {
  return value
    .toFixed(2)
    .replace(/^-(?=0\.00)/, "")
    .replace("-", "−");
}

/** `0.84 [0.72, 0.93]`. Where it is undefined, a terse one is a dash, and leaves the reason to its neighbour. */
export function Figure({ estimate, terse }: { estimate: Estimate; terse?: boolean }): ReactNode {
  const { value, interval, reason } = estimate;
  if (value === null) {
    return (
      <span className="text-muted" title={reason ? REASONS[reason] : undefined}>
        {reason && !terse ? `undefined: ${REASONS[reason]}` : "–"}
      </span>
    );
  }
  return (
    <span className="whitespace-nowrap tabular-nums">
      {decimal(value)}
      {interval && <span className="text-xs text-muted"> [{interval.map(decimal).join(", ")}]</span>}
    </span>
  );
}

/** What lies below zero, which is worse than chance, is drawn at zero. */
function percent(value: number): number {
  return 100 * Math.max(0, value);
}

/** The same figure on a track from 0 to 1, with its interval as a line. */
export function FigureWithBar({ estimate }: { estimate: Estimate }): ReactNode {
  const { value, interval } = estimate;
  if (value === null) return <Figure estimate={estimate} />;
  const [low, high] = interval ?? [value, value];
  return (
    <span className="flex items-center gap-3">
      <span aria-hidden className="h-3.5 w-28 shrink-0 rounded-full bg-well px-1.5">
        <span className="relative block h-full">
          <span
            className="absolute top-1.5 h-0.5 bg-accent"
            style={{ left: `${percent(low)}%`, right: `${100 - percent(high)}%` }}
          />
          <span
            className="absolute top-0.5 size-2.5 -translate-x-1/2 rounded-full bg-accent"
            style={{ left: `${percent(value)}%` }}
          />
        </span>
      </span>
      <Figure estimate={estimate} />
    </span>
  );
}
