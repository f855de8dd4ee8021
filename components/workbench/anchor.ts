import type { Cue } from "@/lib/formats/cue";
import type { Intent } from "@/lib/client/undo";
import type { Field, Span } from "@/lib/protocols/field";
import type { EpisodeContext } from "@/lib/protocols/protocol";
import { asSpan } from "@/lib/protocols/value";
import { shortName } from "../chain/short-name";
import { type Episode, verdictWith } from "./episodes";

/** How long an anchor is until its other end is set. */
const FIRST_ANCHOR_SECONDS = 3;

export type SpanField = Extract<Field, { kind: "span" }>;

export function anchorField(fields: readonly Field[]): SpanField | undefined {
  return fields.find((field) => field.kind === "span");
}

export function spanWithEdge(
  span: Span | undefined,
  edge: "start" | "end",
  time: number,
  duration: number,
): Span {
  const at = Math.min(Math.round(time * 10) / 10, duration);
  if (edge === "start") {
    return {
      ...span,
      start: at,
      end: span && span.end > at ? span.end : Math.min(at + FIRST_ANCHOR_SECONDS, duration),
    };
  }
  return {
    ...span,
    end: at,
    start: span && span.start < at ? span.start : Math.max(at - FIRST_ANCHOR_SECONDS, 0),
  };
}

/** An anchor on these lines, of the field's first kind, which is the spoken one. */
export function spanOfLines(
  field: SpanField,
  lines: readonly Cue[],
  { roster = [], duration = Infinity }: EpisodeContext,
): Span | undefined {
  if (lines.length === 0) return undefined;
  const [speaker, ...others] = new Set(lines.map((cue) => cue.speaker?.toLowerCase()));
  const person = roster.find(({ label }) =>
    [label, shortName(label)].some((name) => name.toLowerCase() === speaker),
  );
  return {
    start: Math.max(0, Math.min(...lines.map((cue) => cue.start))),
    end: Math.min(duration, Math.max(...lines.map((cue) => cue.end))),
    kind: field.options[0]?.id,
    speaker: others.length === 0 ? person?.id : undefined,
    text: lines.map((cue) => cue.text.replace(/\s+/g, " ")).join(" "),
  };
}

/** Moving an anchor is a verdict on it, whichever episode it belongs to. */
export function movingAnchor(episode: Episode, field: SpanField, move: (span: Span) => Span): Intent[] {
  const span = asSpan(episode.values[field.key]);
  if (!span) return [];
  return [
    {
      type: "verdict",
      episodeId: episode.id,
      field: field.key,
      verdict: verdictWith(episode, field, move(span)),
    },
  ];
}
