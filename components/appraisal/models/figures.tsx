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

export function Score({ estimate }: { estimate: Estimate | undefined }): ReactNode {
  const interval = estimate?.interval?.map((end) => decimal(end)).join(", ");
  return (
    <td className="whitespace-nowrap tabular-nums">
      {decimal(estimate?.value)}
      {interval && <span className="text-xs text-muted"> [{interval}]</span>}
    </td>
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
