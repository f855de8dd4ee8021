import { isDeepStrictEqual } from "node:util";

export type Schema = boolean | { [keyword: string]: unknown };
type Keywords = Exclude<Schema, boolean>;

const PROSE = ["description", "title", "examples", "deprecated", "readOnly", "writeOnly"];
const FLOORS = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const CEILINGS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
const INNER = ["items", "additionalProperties", "propertyNames"];
const NAMED = ["properties", "prefixItems", "$defs"];
const COMPARED = new Set([
  ...PROSE,
  ...FLOORS,
  ...CEILINGS,
  ...INNER,
  ...NAMED,
  "type",
  "enum",
  "const",
  "required",
  "default",
]);

/** A union as its alternatives, each with the keywords that stand beside the union. */
function alternativesOf(schema: Schema): Keywords[] {
  if (typeof schema === "boolean") return schema ? [{}] : [];
  const { anyOf, oneOf, ...rest } = schema;
  const union = (anyOf ?? oneOf) as Schema[] | undefined;
  if (union) return union.flatMap(alternativesOf).map((each) => ({ ...rest, ...each }));
  return Array.isArray(rest.type) ? rest.type.map((type) => ({ ...rest, type })) : [rest];
}

function valuesOf(schema: Keywords): unknown[] | undefined {
  return "const" in schema ? [schema.const] : (schema.enum as unknown[] | undefined);
}

function* ownBreaks(place: string, old: Keywords, now: Keywords): Generator<string> {
  if (now.type && now.type !== old.type && !(old.type === "integer" && now.type === "number")) {
    return yield `${place} must now be of type ${String(now.type)}`;
  }
  const [were, are] = [valuesOf(old), valuesOf(now)];
  if (are && !were) yield `${place} now takes only ${JSON.stringify(are)}`;
  for (const value of were ?? []) {
    if (are && !are.includes(value)) yield `${place} no longer takes ${JSON.stringify(value)}`;
  }
  for (const key of FLOORS)
    if (Number(now[key]) > Number(old[key] ?? -Infinity)) yield `${place} has a higher ${key}`;
  for (const key of CEILINGS)
    if (Number(now[key]) < Number(old[key] ?? Infinity)) yield `${place} has a lower ${key}`;
  for (const name of (now.required ?? []) as string[]) {
    if (!(old.required as string[] | undefined)?.includes(name)) yield `${place}.${name} is now required`;
  }
  if ("default" in old && !isDeepStrictEqual(old.default, now.default)) yield `${place} has another default`;
  // Nobody can say in general whether one pattern takes all that another does.
  for (const key of Object.keys(now)) {
    if (!COMPARED.has(key) && !isDeepStrictEqual(old[key], now[key]))
      yield `${place} has a new or changed ${key}`;
  }
}

function* innerBreaks(place: string, old: Keywords, now: Keywords): Generator<string> {
  for (const key of INNER) {
    yield* schemaBreaks(`${place} (${key})`, (old[key] ?? true) as Schema, (now[key] ?? true) as Schema);
  }
  for (const key of NAMED) {
    for (const [name, was] of Object.entries((old[key] ?? {}) as Record<string, Schema>)) {
      const is = (now[key] as Record<string, Schema> | undefined)?.[name];
      yield* is === undefined ? [`${place}.${name} is gone`] : schemaBreaks(`${place}.${name}`, was, is);
    }
  }
}

/** Where `now` may refuse, or no longer heed, a value that `old` took. In doubt, it is a break. */
export function schemaBreaks(place: string, old: Schema, now: Schema): string[] {
  if (isDeepStrictEqual(old, now)) return [];
  return alternativesOf(old).flatMap((was) => {
    const breaks = alternativesOf(now).map((is) => [
      ...ownBreaks(place, was, is),
      ...innerBreaks(place, was, is),
    ]);
    return breaks.sort((a, b) => a.length - b.length)[0] ?? [`${place} takes nothing now`];
  });
}
