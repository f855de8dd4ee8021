import clsx from "clsx";
import { type ReactNode, useEffect, useRef } from "react";
import type { Field } from "@/lib/protocols/field";
import { asList } from "@/lib/protocols/value";
import type { Evidence } from "@/lib/protocols/verdict";
import { ValueView } from "../chain/value-view";
import type { Playback } from "../player/playback";
import { timesOf } from "../player/timeline/anchor";
import { keepFocus } from "../ui/button";
import { Kbd } from "../ui/kbd";
import { errorOf, optionsFor } from "./moves";
import { QUESTION_ID } from "./question-panel";
import { OPTION_KEYS } from "./rating-keys";
import type { Rating } from "./use-rating";
import { WrittenAnswer } from "./written-answer";

interface Props {
  rating: Rating;
  field: Field;
  playback: Playback;
}

function rangesInWords([first, ...more]: readonly Evidence[], duration: number): string | undefined {
  if (!first) return undefined;
  const words = first.start === 0 && first.end >= duration ? "whole video" : timesOf(first);
  return more.length > 0 ? `${words} +${more.length}` : words;
}

function Options({ rating, field }: Props): ReactNode {
  const value = rating.values[field.key];
  const isCurrent = rating.field?.key === field.key;
  return optionsFor(rating, field, rating.values).map(({ id, label }, index) => (
    <button
      key={id}
      type="button"
      aria-pressed={value === id || asList(value).includes(id)}
      aria-keyshortcuts={isCurrent ? OPTION_KEYS[index] : undefined}
      tabIndex={isCurrent ? 0 : -1}
      onMouseDown={keepFocus}
      onClick={(event) => {
        event.stopPropagation();
        rating.choose(field, id);
      }}
      className="flex h-7 items-center gap-1.5 rounded-md border border-edge bg-card px-2 text-sm hover:border-accent aria-pressed:border-accent aria-pressed:bg-accent aria-pressed:text-card"
    >
      {OPTION_KEYS[index] && <Kbd>{OPTION_KEYS[index]}</Kbd>}
      {label}
    </button>
  ));
}

function Answer(props: Props): ReactNode {
  const { rating, field } = props;
  if (field.kind === "choice" || field.kind === "set") return <Options {...props} />;
  if (rating.field?.key === field.key) return <WrittenAnswer {...props} />;
  const value = rating.values[field.key];
  return value !== undefined && <ValueView field={field} value={value} roster={[]} />;
}

export function QuestionRow(props: Props): ReactNode {
  const { rating, field } = props;
  const { cursor, values, findings, annotation, assignment } = rating;
  const isCurrent = cursor.field === field.key;
  const isFaulty = values[field.key] !== undefined && errorOf(findings, field.key) !== undefined;
  const ranges = rangesInWords(annotation.evidence[field.key] ?? [], assignment.clip.duration);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const row = element.current;
    if (isCurrent && !row?.querySelector("[data-own-keys] :focus")) row?.focus();
  }, [cursor, isCurrent]);

  return (
    <div
      ref={element}
      role="group"
      aria-label={field.label}
      aria-current={isCurrent || undefined}
      aria-describedby={isCurrent ? QUESTION_ID : undefined}
      tabIndex={isCurrent ? 0 : -1}
      onClick={() => rating.goTo(field.key)}
      className={clsx(
        "flex items-start gap-2 rounded-lg px-2 py-1 outline-none",
        isCurrent && "ring-2 ring-inset",
        isCurrent && (isFaulty ? "bg-warn-soft ring-warn" : "bg-accent-soft ring-accent"),
      )}
    >
      <span className="w-37 shrink-0 py-1 text-sm font-medium">{field.label}</span>
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-1.5">
        <Answer {...props} />
        {(isFaulty || ranges) && (
          <span
            className={clsx(
              "ml-auto text-xs tabular-nums",
              isFaulty ? "font-medium text-warn" : "text-muted",
            )}
          >
            {isFaulty ? "unfinished" : ranges}
          </span>
        )}
      </div>
    </div>
  );
}
