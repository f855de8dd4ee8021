import type { ReactNode } from "react";
import type { Interval } from "@/lib/stats/bootstrap";

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

interface FigureProps {
  value: number | null;
  interval: Interval | null;
  format: (value: number) => string;
  /** Makes it a way in to what is behind it. */
  opens?: { label: string; onOpen: () => void };
}

/** A value with its 95% interval under it. */
export function Figure({ value, interval, format, opens }: FigureProps): ReactNode {
  if (value === null) return "–";
  return (
    <span className="flex flex-col items-start tabular-nums">
      {opens ? (
        <Opener {...opens}>{format(value)}</Opener>
      ) : (
        <span className="font-medium">{format(value)}</span>
      )}
      <span className="text-xs whitespace-nowrap text-muted">
        {interval?.map(format).join(" to ") ?? "no interval"}
      </span>
    </span>
  );
}

export function Opener({
  label,
  onOpen,
  children,
}: NonNullable<FigureProps["opens"]> & { children: string }): ReactNode {
  return (
    <button
      type="button"
      aria-label={`${children}: ${label}`}
      className="link min-h-6 min-w-6 text-left tabular-nums"
      onClick={onOpen}
    >
      {children}
    </button>
  );
}

/** What a view is for, beside the button that starts it. */
export function Introduction({ text, children }: { text: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-start justify-between gap-3">
      <p className="max-w-3xl text-sm text-muted">{text}</p>
      {children}
    </div>
  );
}
