import { type Field, type FieldValue, labelOf, type Person, type Values } from "../field";
import { asList, asPersonText, asSpan, asText } from "../value";
import { lettersOf } from "../words";
import { ALL_FIELDS } from "./fields";

const ROSTER_LABEL = /^\[(?:[^()]*-)?([^()]*)(?:\(([^()]*)\))?\s*\]$/;

/** What running text calls a person: `Mother` and `Ann` for `[Blonde-Mother(Ann)]`. Any other label is itself a name. */
export function namesOf(label: string): string[] {
  const parts = ROSTER_LABEL.exec(label.normalize("NFKC"));
  if (!parts) return [label];
  return [parts[1], parts[2]].flatMap((name) => name?.trim() || []);
}

/** The people whom `Ann`, `mother` or `blonde-mother (ann)` can mean. */
export function peopleCalled(name: string, roster: readonly Person[]): Person[] {
  const wanted = lettersOf(name);
  if (!wanted) return [];
  const byLabel = roster.filter(({ label }) => lettersOf(label) === wanted);
  if (byLabel.length > 0) return byLabel;
  return roster.filter(({ label }) => namesOf(label).some((own) => lettersOf(own) === wanted));
}

/** The value with `replace` applied to each person in it. */
export function mapPeople(field: Field, value: FieldValue, replace: (id: string) => string): FieldValue {
  switch (field.kind) {
    case "person": {
      const id = asText(value);
      return id === undefined ? value : replace(id);
    }
    case "people":
      return [...new Set(asList(value).map(replace))];
    case "span": {
      const span = asSpan(value);
      return span?.speaker === undefined ? value : { ...span, speaker: replace(span.speaker) };
    }
    case "personText": {
      const effect = asPersonText(value);
      return effect?.person === undefined ? value : { ...effect, person: replace(effect.person) };
    }
    default:
      return value;
  }
}

export function mapAllPeople(values: Values, replace: (id: string) => string): Values {
  const entries = ALL_FIELDS.flatMap((field): [string, FieldValue][] => {
    const value = values[field.key];
    return value === undefined ? [] : [[field.key, mapPeople(field, value, replace)]];
  });
  return Object.fromEntries(entries);
}

/** The chain as others read it: with people's labels in place of their ids. */
export function withLabels(values: Values, roster: readonly Person[] = []): Values {
  return mapAllPeople(values, (id) => labelOf(roster, id));
}
