import clsx from "clsx";
import { Download } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { apiUrl } from "@/lib/client/api";
import type { Entry, Leaderboard } from "@/lib/pipeline/leaderboard/leaderboard";
import type { Standing } from "@/lib/pipeline/leaderboard/standings";
import { FigureRow, FigureTable } from "../agreement/figure-table";
import { Badge } from "../ui/badge";
import { buttonClass } from "../ui/button";
import { intervalText, points } from "./figures";
import { apiPath, pathTo, type Place } from "./place";

const FORMATS = { md: "Markdown", tex: "LaTeX", csv: "CSV" };

interface Props {
  place: Place;
  board: Leaderboard;
}

function EntryName({ place, entry }: { place: Place; entry: Entry }): ReactNode {
  const { id, rank, name, setup, isBaseline, alsoDrafted, standing, notes } = entry;
  return (
    <div className="flex min-w-56 gap-3">
      <span className="w-4 shrink-0 text-right text-muted tabular-nums">{rank}</span>
      <div>
        <Link href={pathTo(place, { view: "pairs", entry: id })} className="user-text mr-2 hover:underline">
          {name}
        </Link>
        {isBaseline && <Badge>baseline</Badge>}
        {alsoDrafted && (
          <Badge tone="warn" title="The references began as its drafts, which may favour it.">
            also drafted the chains
          </Badge>
        )}
        <p className="text-xs font-normal text-muted">{setup}</p>
        {standing && notes.length > 0 && <p className="text-xs font-normal text-warn">{notes.join(" ")}</p>}
      </div>
    </div>
  );
}

function TaskCell({
  task,
  isBest,
}: {
  task: Standing["tasks"][string] | undefined;
  isBest: boolean;
}): ReactNode {
  if (!task) return <td>–</td>;
  return (
    <td className="align-top whitespace-nowrap tabular-nums">
      <p className={clsx(isBest && "font-semibold")}>
        {points(task.score)}
        {task.mark}
      </p>
      <p className="text-xs text-muted">{intervalText(task.interval)}</p>
      {task.parsed < task.n && (
        <p className="text-xs text-warn">
          {task.parsed}/{task.n} parsed
          {task.scoreParsed !== null && `, mean ${points(task.scoreParsed)}`}
        </p>
      )}
    </td>
  );
}

function Figures({ board, entry }: { board: Leaderboard; entry: Entry }): ReactNode {
  const { standing, rank, notes } = entry;
  if (!standing) {
    return (
      <td colSpan={board.tasks.length + 1} className="text-warn wrap-anywhere">
        {notes.join(" ")}
      </td>
    );
  }
  const ranked = board.entries.filter((each) => each.rank !== null);
  const bestIn = (key: string): number =>
    Math.max(...ranked.map((each) => each.standing?.tasks[key]?.score ?? 0));
  return (
    <>
      {board.tasks.map(({ key }) => {
        const task = standing.tasks[key];
        return <TaskCell key={key} task={task} isBest={rank !== null && task?.score === bestIn(key)} />;
      })}
      <td className="align-top whitespace-nowrap tabular-nums">
        <p className="font-semibold text-accent">{points(standing.score)}</p>
        <p className="text-xs text-muted">{intervalText(standing.interval)}</p>
      </td>
    </>
  );
}

export function RankingTable({ place, board }: Props): ReactNode {
  const columns = ["Model", ...board.tasks.map(({ key, name }) => `${key} ${name}`), board.scoreHeading];
  return (
    <div className="flex flex-col gap-2">
      <FigureTable title={board.scoreName} columns={columns}>
        {board.entries.map((entry) => (
          <FigureRow key={entry.id} name={<EntryName place={place} entry={entry} />}>
            <Figures board={board} entry={entry} />
          </FigureRow>
        ))}
      </FigureTable>
      <div className="flex flex-wrap items-center gap-1">
        <p className="min-w-64 flex-1 text-xs text-muted">{board.legend.join(" ")}</p>
        {Object.entries(FORMATS).map(([format, name]) => (
          <a
            key={format}
            download
            href={apiUrl(apiPath(place, "/table"), { judge: board.judge.key, format })}
            className={buttonClass({ small: true })}
          >
            <Download aria-hidden />
            {name}
          </a>
        ))}
      </div>
    </div>
  );
}
