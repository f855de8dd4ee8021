import clsx from "clsx";
import { Check } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { Column } from "@/lib/pipeline/review/sheet";
import { runsOf } from "../chain/word-diff";
import { keepFocus } from "../ui/button";
import { Kbd } from "../ui/kbd";
import { type RowCommands, RowNotes } from "./row-notes";
import type { Cell, Row } from "./rows";
import type { Bench } from "./use-bench";

/** A cell's words, with those marked that the answer beside it lacks. */
function Words({ cell, row }: { cell: Cell; row: Row }): ReactNode {
  const other = row.cells.find((each) => each?.value && each.text !== cell.text);
  const isProse = row.field !== undefined && ["text", "personText", "span"].includes(row.field.kind);
  if (!isProse || !other || cell.value === null) return cell.text;
  return runsOf(other.text, cell.text).map(({ same, added }, index) => (
    <span key={index}>
      {same}
      {added && <mark className="rounded-sm bg-warn-soft text-inherit">{added}</mark>}
    </span>
  ));
}

interface AnswerProps {
  bench: Bench;
  row: Row;
  cell: Cell | undefined;
  isDraft?: boolean;
}

function Answer({ bench, row, cell, isDraft }: AnswerProps): ReactNode {
  if (!cell) return <td />;
  const isTaken = cell.isResult && row.differs && !isDraft;
  const look = "flex h-full w-full gap-1 px-2.5 py-1.5 text-left";
  const content = (
    <>
      {isTaken && <Check role="img" aria-label="Taken" className="mt-0.5 size-3.5 shrink-0 text-good" />}
      <span
        className={clsx(
          "user-text",
          (isDraft === true || (row.field && cell.value === null)) && "text-muted",
        )}
      >
        {isDraft ? cell.text : <Words cell={cell} row={row} />}
      </span>
    </>
  );
  return (
    <td className={clsx("h-px p-0", isTaken && "bg-good-soft")}>
      {bench.isOpen && (row.differs || !cell.isResult) ? (
        <button
          type="button"
          tabIndex={-1}
          onMouseDown={keepFocus}
          onClick={(event) => {
            event.stopPropagation();
            bench.take(row, cell.value);
          }}
          className={clsx(look, "hover:bg-ink/5")}
        >
          {content}
        </button>
      ) : (
        <div className={look}>{content}</div>
      )}
    </td>
  );
}

interface Props {
  bench: Bench;
  nameOf: (column: Column) => string;
  commands: RowCommands;
  /** In place of the current row's notes, while the lead writes their own answer. */
  editor: ReactNode;
}

function Point({ bench, row, commands, editor }: Omit<Props, "nameOf"> & { row: Row }): ReactNode {
  const isCurrent = row === bench.row;
  const body = useRef<HTMLTableSectionElement>(null);
  useEffect(() => {
    if (isCurrent) body.current?.scrollIntoView({ block: "nearest" });
  }, [isCurrent]);

  return (
    <tbody
      ref={body}
      aria-current={isCurrent || undefined}
      onClick={() => !isCurrent && bench.goTo(bench.part.id, row.point)}
      className="scroll-mt-10 border-t align-top -outline-offset-1 outline-accent aria-[current]:outline"
    >
      <tr>
        <th scope="row" className="px-3 py-1.5 text-left font-medium">
          {row.label}
          {row.result === undefined && (
            <span
              role="img"
              aria-label="not settled"
              className="mb-px ml-1.5 inline-block size-1.5 rounded-full bg-warn"
            />
          )}
        </th>
        <Answer bench={bench} row={row} cell={row.draft} isDraft />
        {row.cells.map((cell, index) => (
          <Answer key={index} bench={bench} row={row} cell={cell} />
        ))}
      </tr>
      <tr>
        <td />
        <td colSpan={row.cells.length + 1} className="p-0">
          <div className="flex flex-col gap-1 px-2.5 not-empty:py-1">
            {isCurrent && editor ? editor : <RowNotes bench={bench} row={row} commands={commands} />}
          </div>
        </td>
      </tr>
    </tbody>
  );
}

function remarksOn({ blind, measureOnly, counts }: Column, isOpen: boolean): string {
  const weight = measureOnly ? "measure-only" : isOpen && !counts && "weighed before";
  return [blind && "blind", weight].filter(Boolean).join(" · ");
}

/** The draft and each person's answers, side by side. */
export function AnswersTable({ nameOf, ...props }: Props): ReactNode {
  const { sheet, rows, isOpen } = props.bench;
  return (
    <table className="w-full table-fixed text-sm" style={{ minWidth: `${15 + sheet.columns.length * 9}rem` }}>
      <thead className="sticky top-0 z-10 bg-card">
        <tr className="text-left align-top text-xs text-muted *:px-2.5 *:py-2 *:font-medium">
          <th className="w-26 pl-3!">Field</th>
          <th>Draft</th>
          {sheet.columns.map((column, index) => (
            <th key={column.id}>
              {isOpen && index < 9 && <Kbd>{index + 1}</Kbd>}{" "}
              <span className="user-text text-ink">{nameOf(column)}</span> {remarksOn(column, isOpen)}
            </th>
          ))}
        </tr>
      </thead>
      {rows.map((row) => (
        <Point key={row.point} {...props} row={row} />
      ))}
    </table>
  );
}
