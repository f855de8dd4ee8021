import type { Field, FieldValue, Person, Values } from "./field";
import { asList, asPersonText, asSpan, asText, MAX_LABEL_LENGTH } from "./value";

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

export function mapPeopleIn(
  fields: readonly Field[],
  values: Values,
  replace: (id: string) => string,
): Values {
  const entries = fields.flatMap((field): [string, FieldValue][] => {
    const value = values[field.key];
    return value === undefined ? [] : [[field.key, mapPeople(field, value, replace)]];
  });
  return Object.fromEntries(entries);
}

/** Whom an id stands for, after any merges. */
export function mergedId(roster: readonly Person[], id: string): string {
  const into = roster.find((person) => person.id === id)?.mergedInto;
  // Without the person just left, so that even a ring of merges ends.
  return into === undefined
    ? id
    : mergedId(
        roster.filter((person) => person.id !== id),
        into,
      );
}

/** The label itself, unless someone who has since been renamed or merged has it as their id. */
export function newPersonId(roster: readonly Person[], label: string): string {
  let id = label;
  for (let n = 2; roster.some((person) => person.id === id); n++)
    id = `${label.slice(0, MAX_LABEL_LENGTH - 8)} ${n}`;
  return id;
}
