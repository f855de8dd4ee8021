import type { ReactNode } from "react";
import type { Rate } from "@/lib/pipeline/quality/work";

/** Rounding never makes "nearly all" read as all, or "a few" as none. */
export function percent(share: number): string {
  const whole = Math.round(100 * share);
  if (whole === 0 && share > 0) return "<1%";
  return whole === 100 && share < 1 ? ">99%" : `${whole}%`;
}

export function Figure({ value, basis }: { value: string | null; basis?: string }): ReactNode {
  return (
    <td className="whitespace-nowrap tabular-nums">
      {value ?? <span className="text-muted">–</span>}
      {value !== null && basis && <span className="text-xs text-muted"> {basis}</span>}
    </td>
  );
}

export function RateFigure({ rate: { count, of } }: { rate: Rate }): ReactNode {
  return (
    <Figure
      value={of === 0 ? null : percent(count / of)}
      basis={`${count.toLocaleString("en")}/${of.toLocaleString("en")}`}
    />
  );
}

export function FigureRow({ heading, children }: { heading: string; children: ReactNode }): ReactNode {
  return (
    <tr className="border-t align-baseline *:py-1.5 *:pr-4">
      <th scope="row" className="user-text min-w-28 text-left font-medium">
        {heading}
      </th>
      {children}
    </tr>
  );
}

interface Props {
  label: string;
  columns: readonly string[];
  children: ReactNode;
}

export function FigureTable({ label, columns, children }: Props): ReactNode {
  return (
    // Focusable, so that the keyboard can scroll it on a narrow screen.
    <div role="group" aria-label={label} tabIndex={0} className="relative overflow-x-auto">
      <table className="w-full text-sm">
        <thead>
          <tr className="text-left align-bottom text-xs text-muted *:py-1.5 *:pr-4 *:font-medium">
            {columns.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
