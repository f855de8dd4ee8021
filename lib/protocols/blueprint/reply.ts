import { z } from "zod";
import { type Field, fieldsOf, type FieldValue, type Option, type Person, type Values } from "../field";
import type { DraftedItem, ProtocolSettings } from "../protocol";
import { asPersonText, asText, peopleIn } from "../value";
import { form } from "./fields";
import { mapAllPeople, peopleCalled } from "./people";
import { isObject, readPeople, readValue, shapeOf, sortKeys } from "./read-value";

/** Stands for an empty label, since Gemini refuses a schema that has "" in an enum. */
export const NO_LABEL = "N/A";

const MAX_NESTING = 3;
const EXPECTED = 'a JSON object with the lists "roster" and "chains"';

/** Models write this for nothing. Only as a label is it a value. */
const NOTHING = /^(none|null)\.?$/i;

/** A value that cannot be read is left empty, for a person to add: the rest of the draft is still of use. */
export const overlook = (): undefined => undefined;

function labels(options: readonly Option[]): string[] {
  return options.map(({ label }) => label);
}

function fieldSchema(field: Field): z.ZodType {
  switch (field.kind) {
    case "text":
    case "person":
      return z.string();
    case "choice":
      return z.enum([...labels(field.options), NO_LABEL]);
    case "set":
      return z.array(z.enum(labels(field.options)));
    case "people":
      return z.array(z.string());
    case "span":
      return z.strictObject({
        start: z.number(),
        end: z.number(),
        kind: z.enum(labels(field.options)),
        speaker: z.string(),
        text: z.string(),
      });
    case "personText":
      return z.strictObject({ recipient: z.string(), text: z.string() });
  }
}

export function shapeOfFields(fields: readonly Field[]): Record<string, z.ZodType> {
  return Object.fromEntries(fields.map((field) => [field.key, fieldSchema(field)]));
}

export function replySchema(settings: ProtocolSettings): z.ZodType {
  const chain = shapeOfFields(fieldsOf(form(settings)));
  return z.strictObject({ roster: z.array(z.string()), chains: z.array(z.strictObject(chain)) });
}

function saysNothing(field: Field, value: FieldValue): boolean {
  if (field.kind === "personText") return NOTHING.test(asPersonText(value)?.text ?? "none");
  return (field.kind === "text" || field.kind === "person") && NOTHING.test(asText(value) ?? "");
}

/** A model that is not held to the schema may group the fields by stage, as a chain file does. */
function findFields(raw: unknown, keys: readonly string[], depth: number): [string, unknown][] {
  if (!isObject(raw) || depth === 0) return [];
  const { named, others } = sortKeys(raw, keys, overlook);
  return [...others.flatMap(([, inner]) => findFields(inner, keys, depth - 1)), ...named];
}

/** Undefined where the entry is no chain at all. */
export function readChain(raw: unknown, fields: readonly Field[]): Values | undefined {
  const keys = fields.map(({ key }) => key);
  const named = new Map(findFields(raw, keys, MAX_NESTING));
  if ([...named.keys()].every((key) => key === "anchor")) return undefined;
  const entries = fields.flatMap((field): [string, FieldValue][] => {
    const value = readValue(field, named.get(field.key), overlook);
    return value === undefined || saysNothing(field, value) ? [] : [[field.key, value]];
  });
  return Object.fromEntries(entries);
}

/** `Ann` becomes `[Blonde-Mother(Ann)]` where only she can be meant. */
export function withRosterIds(values: Values, roster: readonly Person[]): Values {
  return mapAllPeople(values, (name) => {
    const [only, another] = peopleCalled(name, roster);
    return only && !another ? only.id : name;
  });
}

export function readReply(reply: unknown, settings: ProtocolSettings): DraftedItem | { fault: string } {
  if (!isObject(reply)) return { fault: `The reply must be ${EXPECTED}, but it is ${shapeOf(reply)}.` };
  const { named } = sortKeys(reply, ["roster", "chains"], overlook);
  const entries = named.get("chains");
  if (!Array.isArray(entries))
    return { fault: `The reply must be ${EXPECTED}, but it has no list "chains".` };

  const fields = fieldsOf(form(settings));
  const chains = entries.map((entry) => readChain(entry, fields)).filter((values) => values !== undefined);
  if (chains.length === 0 && entries.length > 0) {
    return {
      fault: 'Each entry of "chains" must be one flat object, with keys such as "subject" and "polarity".',
    };
  }
  // The schema forces an anchor on a chain that the model has otherwise left blank.
  const episodes = chains.filter((values) => Object.keys(values).some((key) => key !== "anchor"));
  const labels =
    readPeople(named.get("roster"), overlook) ?? episodes.flatMap((values) => peopleIn(fields, values));
  const roster = [...new Set(labels)].map((label) => ({ id: label, label }));
  return { roster, episodes: episodes.map((values) => withRosterIds(values, roster)) };
}
