import { type ReactNode, useState } from "react";
import { counted } from "@/lib/formats/count";
import type { Leaderboard } from "@/lib/pipeline/leaderboard/leaderboard";
import type { Difference } from "@/lib/pipeline/leaderboard/standings";
import { FigureRow, FigureTable } from "../agreement/figure-table";
import { Badge } from "../ui/badge";
import { Choice, optionsOf } from "./choice";
import { intervalText, points, SIGNIFICANCE } from "./figures";

function pText(p: number | null): string {
  return p === null ? "–" : p.toFixed(4);
}

function DifferenceCells({ difference, isAhead }: { difference: Difference; isAhead: boolean }): ReactNode {
  const { interval, p, pHolm } = difference;
  const isClear = pHolm !== null && pHolm < SIGNIFICANCE;
  return (
    <>
      <td className="tabular-nums">{points(isAhead ? difference.points : -difference.points)}</td>
      <td className="tabular-nums">
        {intervalText(isAhead ? interval : interval && [-interval[1], -interval[0]])}
      </td>
      <td className="tabular-nums">{pText(p)}</td>
      <td className="tabular-nums">{pText(pHolm)}</td>
      <td>
        {isClear ? (
          <Badge tone={isAhead ? "good" : "bad"}>{isAhead ? "ahead" : "behind"}</Badge>
        ) : (
          <Badge>{pHolm === null ? "too few clips" : "no clear difference"}</Badge>
        )}
      </td>
    </>
  );
}

export function Comparisons({ board: { entries, differences } }: { board: Leaderboard }): ReactNode {
  const ranked = entries.filter(({ rank }) => rank !== null);
  const [chosenId, choose] = useState<string>();
  const chosen = ranked.find(({ id }) => id === chosenId) ?? ranked[0];
  if (!chosen || differences.length === 0) return null;
  return (
    <div className="flex flex-col gap-2">
      <Choice label="Compare" value={chosen.id} options={optionsOf(ranked)} onChange={choose} />
      <FigureTable
        title="Comparisons"
        note={`On the same resamples, corrected over ${counted(differences.length, "comparison")}. Clear means Holm's p under ${SIGNIFICANCE}.`}
        columns={["Against", "Difference", "95% interval", "p", "Holm's p", "Verdict"]}
      >
        {ranked.map(({ id, name }) => {
          const difference = differences.find(
            ({ between }) => between.includes(id) && between.includes(chosen.id),
          );
          if (!difference || id === chosen.id) return null;
          return (
            <FigureRow key={id} name={<span className="user-text">{name}</span>}>
              <DifferenceCells difference={difference} isAhead={difference.between[0] === chosen.id} />
            </FigureRow>
          );
        })}
      </FigureTable>
    </div>
  );
}
