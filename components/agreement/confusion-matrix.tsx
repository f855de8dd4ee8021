import Link from "next/link";
import type { ReactNode } from "react";
import { counted } from "@/lib/formats/count";
import type { FieldDetail } from "@/lib/pipeline/agreement/field-detail";
import { useTerms } from "./terms";

export interface Cell {
  row: string;
  column: string;
}

interface Props {
  confusion: NonNullable<FieldDetail["confusion"]>;
  chosen: Cell | undefined;
  pathOf: (cell: Cell) => string;
}

/** Light enough at its darkest for the count on it to be read. */
function shade(colour: "good" | "warn", share: number): string {
  return `color-mix(in srgb, var(--color-${colour}) ${8 + 30 * share}%, transparent)`;
}

/** Nobody is the reference, so the matrix is symmetric, and only its lower half is drawn. */
export function ConfusionMatrix({ confusion: { labels, counts }, chosen, pathOf }: Props): ReactNode {
  const { episode } = useTerms();
  const mostAlike = Math.max(...counts.map((row, at) => row[at] ?? 0));
  const mostUnlike = Math.max(...counts.flatMap((row, at) => row.slice(0, at)));
  return (
    <section aria-label="Confusion matrix" className="card overflow-x-auto px-4 py-3">
      <div className="flex flex-wrap items-baseline gap-x-2">
        <h2 className="font-semibold">Confusion matrix</h2>
        <p className="text-sm text-muted">How often each two labels met. A cell lists its {episode}s.</p>
      </div>
      <table className="mt-2 border-separate border-spacing-0.5 text-sm">
        <thead>
          <tr className="text-xs text-muted">
            <td />
            {labels.map(({ id, label }) => (
              <th key={id} scope="col" className="min-w-16 px-1 font-medium">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {labels.map((row, i) => (
            <tr key={row.id}>
              <th scope="row" className="h-8 pr-2 text-right text-xs font-medium text-muted">
                {row.label}
              </th>
              {labels.map((column, j) => {
                const count = counts[i]?.[j] ?? 0;
                if (j > i) return <td key={column.id} />;
                return (
                  <td key={column.id} className="rounded-md bg-page p-0 text-center text-muted tabular-nums">
                    {count === 0 ? (
                      0
                    ) : (
                      <Link
                        href={pathOf({ row: row.id, column: column.id })}
                        scroll={false}
                        prefetch={false}
                        aria-label={`${counted(count, "pair")}: ${row.label} and ${column.label}`}
                        aria-current={(chosen?.row === row.id && chosen.column === column.id) || undefined}
                        style={{
                          background:
                            i === j ? shade("good", count / mostAlike) : shade("warn", count / mostUnlike),
                        }}
                        className="block rounded-md leading-8 font-medium text-ink ring-ink hover:ring-1 aria-[current]:ring-2"
                      >
                        {count}
                      </Link>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
