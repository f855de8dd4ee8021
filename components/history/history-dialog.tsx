"use client";

import { useQuery } from "@tanstack/react-query";
import type { KeyboardEvent, ReactNode } from "react";
import { api } from "@/lib/client/api";
import type { HistoryEntry } from "@/lib/pipeline/annotation/history";
import type { Field, FieldValue, Person } from "@/lib/protocols/field";
import { sameValue } from "@/lib/protocols/value";
import { valueUnder, type Verdict } from "@/lib/protocols/verdict";
import { ValueView } from "../chain/value-view";
import { Inserted, Removed } from "../chain/word-diff";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Kbd } from "../ui/kbd";
import { keyName } from "../ui/shortcuts";
import { Loaded } from "../ui/states";
import { Moment } from "./moment";

const NUMBER_KEYS = 9;

const VERBS: Record<Verdict["kind"], string> = {
  accepted: "Accepted",
  corrected: "Corrected",
  rejected: "Rejected",
  added: "Added",
};

interface Shown {
  field: Field;
  draft: FieldValue | undefined;
  roster: readonly Person[];
}

interface Props extends Shown {
  assignmentId: string;
  episodeId: string;
  /** Sends the edits that are still waiting, so that the history has them. */
  flush: () => Promise<void>;
  onRestore: (verdict: Verdict | null) => void;
  onClose: () => void;
}

/** To choose the draft's value over a later one is to accept it. */
function verdictOf(entry: HistoryEntry): Verdict | null {
  return entry.type === "draft" ? { kind: "accepted" } : entry.to;
}

function verbOf(entry: HistoryEntry): string {
  if (entry.type === "draft") return "Drafted";
  return entry.to ? VERBS[entry.to.kind] : "Verdict taken back";
}

function Difference({ entry, field, draft, roster }: Shown & { entry: HistoryEntry }): ReactNode {
  const valueAt = (verdict: Verdict | null): FieldValue | undefined =>
    verdict ? valueUnder(verdict, draft) : draft;
  const view = (value: FieldValue, before?: FieldValue): ReactNode => (
    <ValueView field={field} value={value} before={before} roster={roster} />
  );
  if (entry.type === "draft") return view(entry.value);
  const before = valueAt(entry.from);
  const after = valueAt(entry.to);
  if (after === undefined) {
    return before === undefined ? (
      <span className="text-muted">Empty</span>
    ) : (
      <Removed>{view(before)}</Removed>
    );
  }
  if (before === undefined) return <Inserted>{view(after)}</Inserted>;
  return view(after, sameValue(before, after) ? undefined : before);
}

function Row({ entry, action, ...shown }: Shown & { entry: HistoryEntry; action: ReactNode }): ReactNode {
  return (
    <li className="flex items-start gap-4 py-2.5">
      <div className="min-w-0 flex-1">
        <p className="mb-0.5 flex flex-wrap items-center gap-x-2 text-xs text-muted">
          <span className="wrap-anywhere">
            <span className="font-semibold text-ink">{verbOf(entry)}</span> by <bdi>{entry.who}</bdi>
          </span>
          <Moment at={entry.at} seconds />
          {entry.type === "verdict" && entry.together && <Badge>with its whole component</Badge>}
          {entry.type === "verdict" && entry.lostConflict && (
            <Badge tone="warn">not applied: changed elsewhere first</Badge>
          )}
        </p>
        <Difference entry={entry} {...shown} />
      </div>
      {action}
    </li>
  );
}

export function HistoryDialog({
  assignmentId,
  episodeId,
  flush,
  onRestore,
  onClose,
  ...shown
}: Props): ReactNode {
  const { field } = shown;
  const query = useQuery({
    queryKey: ["history", assignmentId, episodeId, field.key],
    async queryFn() {
      await flush();
      const query = { episodeId, field: field.key };
      return (
        await api<HistoryEntry[]>("GET", `/assignments/${assignmentId}/history`, { query })
      ).toReversed();
    },
  });
  const entries = query.data ?? [];
  const current = entries.find((entry) => entry.type === "draft" || !entry.lostConflict);
  const earlier = entries.filter((entry) => entry !== current);

  function restore(entry: HistoryEntry): void {
    onClose();
    onRestore(verdictOf(entry));
  }

  function restoreByNumber(event: KeyboardEvent): void {
    const entry = earlier[Number(keyName(event)) - 1];
    if (!entry) return;
    event.preventDefault();
    restore(entry);
  }

  function actionFor(entry: HistoryEntry): ReactNode {
    if (entry === current) return <Badge tone="accent">Current</Badge>;
    const number = earlier.indexOf(entry) + 1;
    const key = number <= NUMBER_KEYS ? String(number) : undefined;
    return (
      <Button small aria-keyshortcuts={key} onClick={() => restore(entry)}>
        {key && <Kbd>{key}</Kbd>}
        Bring back
      </Button>
    );
  }

  return (
    // Around the dialog, so that the number keys work wherever in it the focus is.
    <div className="contents" onKeyDown={restoreByNumber}>
      <Dialog title={`History of ${field.label}`} wide onClose={onClose}>
        <section
          aria-label="Changes, newest first"
          tabIndex={0}
          className="-m-2 max-h-[70dvh] overflow-y-auto rounded-lg p-2"
        >
          <Loaded query={query}>
            {() =>
              entries.length === 0 ? (
                <p className="text-muted">This field has no draft, and nothing has been entered in it.</p>
              ) : (
                <ol className="divide-y text-sm">
                  {entries.map((entry, index) => (
                    <Row key={index} entry={entry} action={actionFor(entry)} {...shown} />
                  ))}
                </ol>
              )
            }
          </Loaded>
        </section>
      </Dialog>
    </div>
  );
}
