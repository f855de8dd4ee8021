import Link from "next/link";
import { type ReactNode, useState } from "react";
import { counted } from "@/lib/formats/count";
import type { Confusion } from "@/lib/pipeline/leaderboard/details";
import type { Leaderboard } from "@/lib/pipeline/leaderboard/leaderboard";
import { Choice, optionsOf } from "./choice";
import { shade } from "./figures";
import { pathTo, type Place } from "./place";

const OTHER = "Other";

/** `Anger answered as Fear`, for a cell counted row by row. */
export function describeCell({ labels }: Confusion, cell: number): string {
  const width = labels.length + 1;
  return `${labels[Math.floor(cell / width)] ?? "?"} answered as ${labels[cell % width] ?? OTHER}`;
}

function Matrix({
  place,
  entry,
  confusion,
}: {
  place: Place;
  entry: string;
  confusion: Confusion;
}): ReactNode {
  const { field, name, labels, counts } = confusion;
  const rows = counts[entry] ?? [];
  const most = Math.max(...rows.flat());
  return (
    <section
      aria-label={`${name} confusions`}
      tabIndex={0}
      className="card max-w-full grow overflow-x-auto px-4 py-3"
    >
      <h3 className="font-semibold">{name}</h3>
      <table className="mt-1 w-full border-separate border-spacing-0.5 text-sm">
        <thead>
          <tr className="text-xs text-muted">
            <td />
            {[...labels, OTHER].map((label) => (
              <th key={label} scope="col" className="min-w-14 px-1 font-medium">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, i) => (
            <tr key={i}>
              <th scope="row" className="h-8 pr-2 text-right text-xs font-medium text-muted">
                {labels[i]}
              </th>
              {row.map((count, j) => (
                <td key={j} className="rounded-md bg-page p-0 text-center text-muted tabular-nums">
                  {count === 0 ? (
                    0
                  ) : (
                    <Link
                      href={pathTo(place, { view: "pairs", entry, field, cell: String(i * row.length + j) })}
                      prefetch={false}
                      aria-label={`${counted(count, "pair")}: ${describeCell(confusion, i * row.length + j)}`}
                      style={{ background: shade(i === j ? "good" : "warn", count / most) }}
                      className="block rounded-md leading-8 font-medium text-ink ring-ink hover:ring-1"
                    >
                      {count}
                    </Link>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function Confusions({ place, board }: { place: Place; board: Leaderboard }): ReactNode {
  const ranked = board.entries.filter(({ rank }) => rank !== null);
  const [chosenId, choose] = useState<string>();
  const chosen =
    ranked.find(({ id }) => id === chosenId) ?? ranked.find(({ isBaseline }) => !isBaseline) ?? ranked[0];
  if (!chosen || board.confusions.length === 0) return null;
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-x-5 gap-y-1">
        <h2 className="font-semibold">Confusion matrices</h2>
        <Choice label="Answers of" value={chosen.id} options={optionsOf(ranked)} onChange={choose} />
        <p className="basis-full text-sm text-muted">
          Rows are the reference and columns the answer; of several categories, the first counts. {OTHER} is
          anything but one allowed label. A cell lists its pairs.
        </p>
      </div>
      <div className="flex flex-wrap gap-5">
        {board.confusions.map((confusion) => (
          <Matrix key={confusion.field} place={place} entry={chosen.id} confusion={confusion} />
        ))}
      </div>
    </div>
  );
}
