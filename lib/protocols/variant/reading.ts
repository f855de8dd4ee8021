import { type Field, fieldsOf, type FieldValue, labelOf, type Values } from "../field";
import type { Protocol, ProtocolSettings } from "../protocol";
import { mergedId } from "../roster";
import type { SubmittedAnswers } from "../submitted";
import { asList, asText } from "../value";
import type { Verdict } from "../verdict";
import { withAllOn } from "./variant";

/* Stored values are never rewritten. A removed label is replaced here, as they are read, which is why it can be put back. */

/** The fields of the form, and those that the project's variant has switched off. */
export function fieldsOnOrOff(protocol: Protocol, settings: ProtocolSettings): Field[] {
  const { variant } = settings;
  return fieldsOf(protocol.form(variant ? { ...settings, variant: withAllOn(variant) } : settings));
}

function mapLabels(value: FieldValue, replace: (id: string) => string): FieldValue {
  const id = asText(value);
  if (id !== undefined) return replace(id);
  return Array.isArray(value) ? [...new Set(asList(value).map(replace))] : value;
}

function mapValues(values: Values, replace: (key: string, value: FieldValue) => FieldValue): Values {
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key, value && replace(key, value)]),
  );
}

export function currentValue(fields: readonly Field[], key: string, value: FieldValue): FieldValue {
  const field = fields.find((each) => each.key === key);
  const merged = field && "merged" in field ? field.merged : undefined;
  return merged?.length ? mapLabels(value, (id) => mergedId(merged, id)) : value;
}

export function currentValues(fields: readonly Field[], values: Values): Values {
  return mapValues(values, (key, value) => currentValue(fields, key, value));
}

function currentVerdict(fields: readonly Field[], key: string, verdict: Verdict): Verdict {
  return "value" in verdict ? { ...verdict, value: currentValue(fields, key, verdict.value) } : verdict;
}

export function currentAnswers(fields: readonly Field[], answers: SubmittedAnswers): SubmittedAnswers {
  const episodes = answers.episodes.map((episode) => {
    const verdicts = Object.entries(episode.verdicts).map(
      ([key, verdict]) => [key, verdict && currentVerdict(fields, key, verdict)] as const,
    );
    return {
      ...episode,
      values: currentValues(fields, episode.values),
      verdicts: Object.fromEntries(verdicts),
    };
  });
  return { ...answers, episodes };
}

/** As others read it: in the words that its labels have now. */
export function wordedValue(fields: readonly Field[], key: string, value: FieldValue): FieldValue {
  const field = fields.find((each) => each.key === key);
  if (field?.kind !== "choice" && field?.kind !== "set") return value;
  return mapLabels(currentValue(fields, key, value), (id) => labelOf(field.options, id));
}

export function wordedValues(fields: readonly Field[], values: Values): Values {
  return mapValues(values, (key, value) => wordedValue(fields, key, value));
}

export function valuesOn(fields: readonly Field[], values: Values): Values {
  return Object.fromEntries(
    Object.entries(values).filter(([key]) => fields.some((each) => each.key === key)),
  );
}
