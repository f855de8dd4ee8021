import type { ReactNode } from "react";
import type { Estimate } from "@/lib/stats/bootstrap";

/** With a real minus sign, and never a negative zero. */
export function decimal(value: number | null | undefined, digits = 3): string {
  return (
    value
      ?.toFixed(digits)
      .replace(/^-(?=[0.]+$)/, "")
      .replace("-", "−") ?? "–"
  );
}

interface Props {
  estimate: Estimate | undefined;
  children?: ReactNode;
}

function intervalOf({ interval }: Estimate): string {
  return interval ? ` [${interval.map((end) => decimal(end)).join(", ")}]` : "";
}

export function Score({ estimate, children }: Props): ReactNode {
  return (
    <td className="whitespace-nowrap tabular-nums">
      {decimal(estimate?.value)}
      <span className="text-xs text-muted">{estimate && intervalOf(estimate)}</span>
      {children}
    </td>
  );
}

export function Change({ estimate }: Props): ReactNode {
  if (typeof estimate?.value !== "number") return null;
  return (
    <span className="block text-xs text-muted">
      {decimal(estimate.value).replace(/^(?=\d)/, "+")}
      {intervalOf(estimate)}
    </span>
  );
}

export function Count({ count, of }: { count: number; of?: number }): ReactNode {
  return (
    <td className="whitespace-nowrap tabular-nums">
      {count.toLocaleString("en")}
      {of !== undefined && <span className="text-xs text-muted"> of {of.toLocaleString("en")}</span>}
    </td>
  );
}
