import { formatTime } from "@/lib/formats/time";
import { type Field, type FieldValue, labelOf, type Option, type Span, type Values } from "../field";
import type { EpisodeContext, Finding, Fix } from "../protocol";
import { asList, asPersonText, asSpan, asText } from "../value";
import { categoriesOf, chainUnder, EFFECTS, fieldsUnder } from "./fields";
import { cited, error, fix, oneOf, withUsableFixes } from "./finding";
import { tacticErrors } from "./tactic";
import { isAmong } from "./vocabulary";

/** People and models read the clip's length rounded to a tenth of a second. */
const ROUNDING = 0.051;

function subjectErrors(values: Values, { roster = [] }: EpisodeContext): Finding[] {
  if (values.subject !== undefined) return [];
  const speaker = asSpan(values.anchor)?.speaker;
  const fixes = speaker ? [fix(`Use ${labelOf(roster, speaker)}`, "subject", speaker)] : [];
  return [error("episode", "subject", "The chain has no subject. Say whose feeling it is.", fixes)];
}

/** None where no part of the span is in the clip: nothing then tells where it was meant to be. */
function fitToClip(label: string, span: Span, duration: number): Fix[] {
  const start = Math.max(span.start, 0);
  const end = Math.min(span.end, duration);
  return start < end ? [fix(label, "anchor", { ...span, start, end })] : [];
}

function anchorErrors(values: Values, { duration = Infinity }: EpisodeContext): Finding[] {
  const anchor = asSpan(values.anchor);
  if (!anchor) return [error("episode", "anchor", "The chain has no anchor. Mark when the feeling shows.")];

  const start = formatTime(anchor.start, 1);
  const end = formatTime(anchor.end, 1);
  if (anchor.end < anchor.start) {
    const fixes = fitToClip(
      "Swap start and end",
      { ...anchor, start: anchor.end, end: anchor.start },
      duration,
    );
    return [error("episode", "anchor", `The anchor ends at ${end}, before it starts at ${start}.`, fixes)];
  }
  if (anchor.start >= 0 && anchor.end <= duration + ROUNDING) return [];
  const message =
    anchor.start < 0
      ? `The anchor starts at ${start}, before the clip does.`
      : `The anchor ends at ${end}, but the clip ends at ${formatTime(duration, 1)}.`;
  return [error("episode", "anchor", message, fitToClip("Trim it to the clip", anchor, duration))];
}

function sourceErrors(values: Values, known: readonly Option[]): Finding[] {
  const felt = asText(values.source_affect_state);
  const categories = asList(values.coarse_category);
  if (!isAmong(known, felt) || categories.includes(felt)) return [];
  const fixes = [
    fix(`Add ${labelOf(known, felt)} to the categories`, "coarse_category", [...categories, felt]),
    ...categories
      .slice(0, 1)
      .map((main) => fix(`Use ${labelOf(known, main)} as felt`, "source_affect_state", main)),
  ];
  const message = `${labelOf(known, felt)} is given as felt, but is not among the chain's categories.`;
  return [error("source", "source_affect_state", message, fixes)];
}

function recipientErrors(values: Values, { roster = [] }: EpisodeContext): Finding[] {
  const likely = [...new Set([asText(values.subject), asText(values.object)])].filter(
    (id) => id !== undefined,
  );
  return EFFECTS.flatMap((key) => {
    const { person, text } = asPersonText(values[key]) ?? {};
    if (!text || person) return [];
    const fixes = likely.map((id) => fix(`Use ${labelOf(roster, id)}`, key, { person: id, text }));
    return [error("recipient", key, "The effect has no recipient. Say whom it happens to.", fixes)];
  });
}

function labelsIn(value: FieldValue | undefined): string[] {
  const single = asText(value) ?? asSpan(value)?.kind;
  return single === undefined ? asList(value) : [single];
}

function withOnly(labels: string[], value: FieldValue | undefined): FieldValue | null {
  const span = asSpan(value);
  if (!span) return labels.length > 0 ? labels : null;
  const { kind, ...rest } = span;
  return rest;
}

function labelErrors(
  field: Field & { options: readonly Option[] },
  value: FieldValue | undefined,
): Finding[] {
  const vocabulary = field.options.map((option) => option.id);
  const labels = labelsIn(value);
  const unknown = labels.filter((label) => !vocabulary.includes(label));
  if (unknown.length === 0) return [];
  const known = labels.filter((label) => vocabulary.includes(label));
  const names = unknown.map(cited).join(", ");
  const message = `${names} ${unknown.length === 1 ? "is not a label" : "are not labels"} here. Use ${oneOf(field.options.map(({ label }) => label))}.`;
  return [error("label", field.key, message, [fix(`Remove ${names}`, field.key, withOnly(known, value))])];
}

/** What stops a chain from being verified. */
export function findErrors(stored: Values, context: EpisodeContext): Finding[] {
  const { settings } = context;
  const values = chainUnder(settings.variant, stored);
  const fields = fieldsUnder(settings.variant);
  const categories = categoriesOf(settings);
  const errors = [
    ...subjectErrors(values, context),
    ...anchorErrors(values, context),
    ...fields.flatMap((field) => ("options" in field ? labelErrors(field, values[field.key]) : [])),
    ...sourceErrors(values, categories),
    ...tacticErrors(values, categories),
    ...recipientErrors(values, context),
  ];
  return withUsableFixes(errors, fields);
}
