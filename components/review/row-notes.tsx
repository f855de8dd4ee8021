import { MessageSquare, Pencil, Undo2, X } from "lucide-react";
import type { ReactNode } from "react";
import { valueText } from "../chain/value-view";
import { Button, IconButton, keepFocus } from "../ui/button";
import { Notice } from "../ui/notice";
import { NO_VALUE, type Row } from "./rows";
import type { Bench } from "./use-bench";
import type { Cause } from "./use-rulings";

export const CAUSES: readonly [Cause, string][] = [
  ["ambiguous_clip", "Ambiguous clip"],
  ["guidelines_gap", "Gap in the guidelines"],
  ["slip", "A slip"],
];

export interface RowCommands {
  write: () => void;
  leaveOut: () => void;
  comment: () => void;
  removeComment: (id: string) => void;
  viewerId: string;
}

interface Props {
  bench: Bench;
  row: Row;
  commands: RowCommands;
}

function Tools({ bench: { rulings, isOpen }, row, commands }: Props): ReactNode {
  const cause = rulings.causes[row.point];
  const quiet = { small: true, variant: "quiet", onMouseDown: keepFocus } as const;
  return (
    <div className="-ml-2 flex flex-wrap items-center gap-0.5">
      {isOpen && row.field && (
        <Button {...quiet} onClick={commands.write}>
          <Pencil aria-hidden /> Write your own
        </Button>
      )}
      {isOpen && row.isRuled && (
        <Button {...quiet} onClick={() => rulings.choose(row.point, undefined)}>
          <Undo2 aria-hidden /> Take back
        </Button>
      )}
      {row.field && (
        <Button {...quiet} onClick={commands.comment}>
          <MessageSquare aria-hidden /> Comment
        </Button>
      )}
      {isOpen && row.isDisputed && (
        <div
          role="group"
          aria-label="Why they differ"
          className="ml-auto flex flex-wrap items-center gap-0.5"
        >
          <span className="text-xs font-medium">Why?</span>
          {CAUSES.map(([id, name]) => (
            <Button
              key={id}
              {...quiet}
              aria-pressed={id === cause}
              className="font-normal aria-pressed:bg-accent-soft aria-pressed:text-accent"
              onClick={() => rulings.noteCause(row.point, id === cause ? undefined : id)}
            >
              {name}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

function ownWords({ field, result }: Row, bench: Bench): string {
  if (field) return result ? valueText(field, result, bench.comparison.roster) : NO_VALUE;
  return typeof result === "string" ? `Left out: ${result}` : "";
}

/** Under a row's answers: the lead's own value, broken rules, comments, and on the current row its tools. */
export function RowNotes(props: Props): ReactNode {
  const { bench, row, commands } = props;
  const key = row.field?.key;
  const isOwn = row.isRuled && !row.cells.some((cell) => cell?.isResult);
  const findings = bench.findings.filter(({ field }) => field === key);
  const comments = bench.sheet.comments.filter(
    ({ episodeId, field }) => episodeId === bench.part.id && field === key,
  );
  return (
    <>
      {isOwn && (
        <p className="rounded-md bg-good-soft px-2 py-1">
          <span className="font-medium text-good">Your answer </span>
          <span className="user-text">{ownWords(row, bench)}</span>
        </p>
      )}
      {findings.map(({ message, severity, fixes }) => (
        <Notice
          key={message}
          small
          tone={severity === "error" ? "bad" : "warn"}
          actions={(bench.isOpen ? fixes : []).map((fix) => (
            <Button key={fix.label} small onMouseDown={keepFocus} onClick={() => bench.applyFix(fix)}>
              {fix.label}
            </Button>
          ))}
        >
          {message}
        </Notice>
      ))}
      {comments.map(({ id, who, userId, text }) => (
        <p key={id} className="flex min-h-6 items-center gap-1.5 rounded-md bg-well px-2 text-xs">
          <span className="user-text flex-1 py-1">
            <span className="font-medium">{who}:</span> {text}
          </span>
          {userId === commands.viewerId && (
            <IconButton icon={X} label="Remove the comment" onClick={() => commands.removeComment(id)} />
          )}
        </p>
      ))}
      {row === bench.row && <Tools {...props} />}
    </>
  );
}
