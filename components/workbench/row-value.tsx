import clsx from "clsx";
import type { ReactNode } from "react";
import type { Field } from "@/lib/protocols/field";
import type { Verdict } from "@/lib/protocols/verdict";
import { valueText, ValueView } from "../chain/value-view";
import { Kbd } from "../ui/kbd";
import { OptionChip } from "./editors/option-chip";
import { type Episode, verdictWith } from "./episodes";
import { quickOptions } from "./keys/field-keys";
import type { Desk } from "./use-desk";

export interface RowProps {
  desk: Desk;
  episode: Episode;
  field: Field;
}

export function statusOf({ episode, field }: RowProps): Verdict["kind"] | "empty" | "unjudged" {
  return (
    episode.verdicts[field.key]?.kind ?? (episode.draft?.[field.key] === undefined ? "empty" : "unjudged")
  );
}

/** What the field's options follow from, where they do. */
function Lead({ desk, episode, field }: RowProps): ReactNode {
  const lead = desk.protocol.narrow(field.key, episode.values, desk.context.settings)?.lead;
  return lead && <span className="mr-1 text-muted">{lead}:</span>;
}

function PlainValue(props: RowProps): ReactNode {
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
  if (drafted === undefined) {
    return (
      <span className="text-muted opacity-0 group-hover:opacity-100 group-aria-[current]:opacity-100">
        Add…
      </span>
    );
  }
  return (
    <span className="text-muted">
      <del className="user-text">{valueText(field, drafted, roster)}</del> No evidence
    </span>
  );
}

export function RowValue(props: RowProps): ReactNode {
  return (
    <>
      <Lead {...props} />
      <PlainValue {...props} />
    </>
  );
}

export function QuickChoices(props: RowProps): ReactNode {
  const { desk, episode, field } = props;
  const options = quickOptions(desk, episode, field);
  const value = episode.values[field.key];
  const isJudged = episode.verdicts[field.key] !== undefined;
  return (
    <div className="flex flex-wrap items-center gap-1 py-0.5">
      <Lead {...props} />
      {value !== undefined && !options.some(({ id }) => id === value) && <PlainValue {...props} />}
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
