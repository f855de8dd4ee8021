import clsx from "clsx";
import { Check, CircleDashed, Minus, Pencil, Plus, X } from "lucide-react";
import { memo, type MouseEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { Playback } from "../player/playback";
import { InferenceNote } from "../reasoning/inference-note";
import { FieldEditor } from "./editors/field-editor";
import { EvidenceChip, EvidenceList } from "./evidence-chips";
import { FieldNotes } from "./field-notes";
import { quickOptions } from "./keys/field-keys";
import { RowActions } from "./row-actions";
import { QuickChoices, type RowProps, RowValue, statusOf } from "./row-value";

const STATUSES = {
  unjudged: { icon: CircleDashed, colour: "text-warn", words: "Draft, no verdict yet" },
  empty: { icon: Minus, colour: "text-edge", words: "Empty" },
  accepted: { icon: Check, colour: "text-good", words: "Accepted" },
  corrected: { icon: Pencil, colour: "text-info", words: "Corrected" },
  added: { icon: Plus, colour: "text-info", words: "Added" },
  rejected: { icon: X, colour: "text-bad", words: "Rejected: no evidence" },
};

const Status = memo(function Status({ status }: { status: keyof typeof STATUSES }): ReactNode {
  const { icon: Icon, colour, words } = STATUSES[status];
  return (
    <span role="img" aria-label={words} title={words} className="flex h-6 items-center">
      <Icon aria-hidden strokeWidth={2.4} className={clsx("size-3.5", colour)} />
    </span>
  );
});

interface Props extends RowProps {
  playback: Playback;
  onHistory: () => void;
}

export function FieldRow({ playback, onHistory, ...props }: Props): ReactNode {
  const { desk, episode, field } = props;
  const { place } = desk;
  const status = statusOf(props);
  const active = place.field === field.key;
  const editing = active && desk.editing;
  const choosing = active && !editing && quickOptions(desk, episode, field).length > 0;
  const cited = episode.evidence[field.key];
  const [pointed, setPointed] = useState(false);
  const row = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (place.field !== field.key) return;
    if (!row.current?.querySelector("[data-own-keys]")) row.current?.focus({ preventScroll: true });
    row.current?.scrollIntoView({ block: "nearest" });
  }, [place, field.key]);

  // On the click, not the press: the row grows as it gets the cursor, and would move from under the pointer.
  function select(event: MouseEvent): void {
    const onValue = event.target instanceof Element && event.target.closest("[data-value]") !== null;
    const isSelecting = getSelection()?.isCollapsed === false && event.detail === 1 && onValue;
    if (!isSelecting)
      desk.goTo({ episodeId: episode.id, field: field.key }, onValue && (active || status === "empty"));
  }

  return (
    <div
      ref={row}
      role="group"
      aria-label={field.label}
      aria-current={active || undefined}
      data-status={status}
      tabIndex={active ? 0 : -1}
      onClick={select}
      onPointerEnter={() => setPointed(true)}
      onPointerLeave={() => setPointed(false)}
      className={clsx(
        "group isolate grid scroll-my-10 items-start gap-x-1 rounded-md pl-1.5 outline-none",
        "grid-cols-[1.25rem_minmax(0,1fr)_6rem] sm:grid-cols-[1.25rem_6.25rem_minmax(0,1fr)_6rem]",
        active ? "bg-accent-soft ring-1 ring-accent" : "hover:bg-well/60",
      )}
    >
      <Status status={status} />
      <span className={clsx("leading-6", active ? "font-medium" : "text-muted")}>{field.label}</span>
      <div
        data-value
        className={clsx(
          "min-h-6 max-sm:col-span-2 max-sm:col-start-2 max-sm:row-start-2",
          editing ? "col-span-2 pr-1.5" : !choosing && "py-[2.5px]",
        )}
      >
        {editing && <FieldEditor key={episode.id} {...props} playback={playback} />}
        {choosing && <QuickChoices {...props} />}
        {!editing && !choosing && <RowValue {...props} />}
      </div>
      {!editing && (
        <div className="flex justify-end gap-1 pr-0.5">
          {(active || pointed) && <RowActions {...props} onHistory={onHistory} />}
          {!active && cited && <EvidenceChip cited={cited} playback={playback} />}
        </div>
      )}
      <div className="col-span-2 col-start-2 flex flex-col gap-1 pr-1.5 not-empty:pb-1.5 sm:col-start-3">
        {active && <EvidenceList {...props} playback={playback} />}
        {active && <p className="text-xs text-muted">{field.help}</p>}
        {active && status !== "empty" && <InferenceNote grounds={desk.grounds} playback={playback} />}
        <FieldNotes {...props} />
      </div>
    </div>
  );
}
