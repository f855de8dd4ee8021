import clsx from "clsx";
import { Check, CircleDashed, Minus, Pencil, Plus, Undo2, X } from "lucide-react";
import { type MouseEvent, type ReactNode, useEffect, useRef } from "react";
import type { Field } from "@/lib/protocols/field";
import { ValueView, valueText } from "../chain/value-view";
import type { Playback } from "../player/playback";
import { IconButton } from "../ui/button";
import { Kbd } from "../ui/kbd";
import { quickOptions } from "./desk-shortcuts";
import { FieldEditor } from "./editors/field-editor";
import { OptionChip } from "./editors/option-chip";
import { FieldNotes } from "./field-notes";
import { type Desk, type Episode, verdictWith } from "./use-desk";

const STATUSES = {
  unjudged: { icon: CircleDashed, colour: "text-warn", words: "Draft, no verdict yet" },
  empty: { icon: Minus, colour: "text-edge", words: "Empty" },
  accepted: { icon: Check, colour: "text-good", words: "Accepted" },
  corrected: { icon: Pencil, colour: "text-info", words: "Corrected" },
  added: { icon: Plus, colour: "text-info", words: "Added" },
  rejected: { icon: X, colour: "text-bad", words: "Rejected: no evidence" },
};

type Status = keyof typeof STATUSES;

interface Props {
  desk: Desk;
  episode: Episode;
  field: Field;
}

function statusOf({ episode, field }: Props): Status {
  return (
    episode.verdicts[field.key]?.kind ?? (episode.draft?.[field.key] === undefined ? "empty" : "unjudged")
  );
}

function RowValue(props: Props): ReactNode {
  const { desk, episode, field } = props;
  const status = statusOf(props);
  const drafted = episode.draft?.[field.key];
  const value = episode.values[field.key];
  const { roster } = desk.answers;
  if (value !== undefined) {
    return (
      <span className={clsx(status === "unjudged" && "text-muted italic")}>
        <ValueView
          field={field}
          value={value}
          before={status === "corrected" ? drafted : undefined}
          roster={roster}
        />
      </span>
    );
  }
  if (drafted === undefined)
    return (
      <span className="text-muted opacity-0 group-hover:opacity-100 group-aria-[current]:opacity-100">
        Add…
      </span>
    );
  return (
    <span className="text-muted">
      <del className="user-text">{valueText(field, drafted, roster)}</del> No evidence
    </span>
  );
}

function QuickChoices({ desk, episode, field }: Props): ReactNode {
  const options = quickOptions(field, desk.answers.roster);
  const value = episode.values[field.key];
  const isJudged = episode.verdicts[field.key] !== undefined;
  return (
    <div className="flex flex-wrap items-center gap-1 py-0.5">
      {value !== undefined && !options.some(({ id }) => id === value) && (
        <RowValue {...{ desk, episode, field }} />
      )}
      {options.map(({ id, label }, index) => (
        <OptionChip
          key={id}
          chosen={isJudged && value === id}
          drafted={episode.draft?.[field.key] === id}
          onChoose={() => desk.judge(field, verdictWith(episode, field, id))}
        >
          {index < 9 && <Kbd>{index + 1}</Kbd>}
          {label}
        </OptionChip>
      ))}
    </div>
  );
}

function RowActions(props: Props): ReactNode {
  const { desk, episode, field } = props;
  const status = statusOf(props);
  const here = { episodeId: episode.id, field: field.key };
  const isDrafted = episode.draft?.[field.key] !== undefined;

  function takeBack(): void {
    desk.takeBack(field);
    desk.goTo(here);
  }

  return (
    <div
      onClick={(event) => event.stopPropagation()}
      className="flex justify-end opacity-0 group-hover:opacity-100 group-aria-[current]:opacity-100"
    >
      {status === "unjudged" && (
        <IconButton
          tabIndex={-1}
          icon={Check}
          label="Accept"
          shortcut="Enter"
          onClick={() => desk.judge(field, { kind: "accepted" })}
        />
      )}
      {status !== "unjudged" && status !== "empty" && (
        <IconButton
          tabIndex={-1}
          icon={Undo2}
          label="Take the verdict back"
          shortcut="Backspace"
          onClick={takeBack}
        />
      )}
      <IconButton
        tabIndex={-1}
        icon={status === "empty" ? Plus : Pencil}
        label={status === "empty" ? "Add" : "Correct"}
        shortcut="E"
        onClick={() => desk.goTo(here, true)}
      />
      <IconButton
        tabIndex={-1}
        icon={X}
        label="No evidence"
        shortcut="X"
        disabled={!isDrafted && status === "empty"}
        onClick={() => desk.judge(field, verdictWith(episode, field, undefined))}
      />
    </div>
  );
}

export function FieldRow({ playback, ...props }: Props & { playback: Playback }): ReactNode {
  const { desk, episode, field } = props;
  const { place } = desk;
  const status = statusOf(props);
  const { icon: Icon, colour, words } = STATUSES[status];
  const active = place.field === field.key;
  const editing = active && desk.editing;
  const choosing = active && !editing && quickOptions(field, desk.answers.roster).length > 0;
  const row = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (place.field !== field.key) return;
    if (!row.current?.querySelector("[data-own-keys]")) row.current?.focus({ preventScroll: true });
    row.current?.scrollIntoView({ block: "nearest" });
  }, [place, field.key]);

  // On the click, not the press: the row grows as it gets the cursor, and would move from under the pointer.
  function select(event: MouseEvent): void {
    const onValue = event.target instanceof Element && event.target.closest("[data-value]") !== null;
    const isSelecting = getSelection()?.isCollapsed === false && event.detail === 1;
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
      className={clsx(
        "group grid scroll-my-10 grid-cols-[1.25rem_6.25rem_minmax(0,1fr)_4.5rem] items-start gap-x-1 rounded-md pl-1.5 outline-none",
        active ? "bg-accent-soft ring-1 ring-accent" : "hover:bg-well/60",
      )}
    >
      <span role="img" aria-label={words} title={words} className="flex h-6 items-center">
        <Icon aria-hidden strokeWidth={2.4} className={clsx("size-3.5", colour)} />
      </span>
      <span className={clsx("leading-6", active ? "font-medium" : "text-muted")}>{field.label}</span>
      <div data-value className={clsx("min-h-6", editing ? "col-span-2 pr-1.5" : !choosing && "py-[2.5px]")}>
        {editing && <FieldEditor {...props} playback={playback} />}
        {choosing && <QuickChoices {...props} />}
        {!editing && !choosing && <RowValue {...props} />}
      </div>
      {!editing && <RowActions {...props} />}
      <div className="col-span-2 col-start-3 flex flex-col gap-1 pr-1.5 not-empty:pb-1.5">
        {active && <p className="text-xs text-muted">{field.help}</p>}
        <FieldNotes {...props} />
      </div>
    </div>
  );
}
