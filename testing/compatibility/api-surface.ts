import { describeApi } from "@/app/api/openapi";
import { listRoutes } from "@/app/api/routes";
import { type Schema, schemaBreaks } from "./schema-breaks";

type Content = Record<string, { schema?: Schema }>;

interface Operation {
  parameters: { name: string; in: string; required: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  security?: unknown[];
  responses: { "2XX": { content: Content } };
}

/** As much of the OpenAPI description as is compared. */
export interface ApiSurface {
  paths: Record<string, Record<string, Operation>>;
  components?: { securitySchemes: Record<string, unknown> };
}

/** As `/api/v1/openapi.json` answers. */
export async function apiSurface(): Promise<ApiSurface> {
  return JSON.parse(JSON.stringify(describeApi(await listRoutes())));
}

/** A caller never sees the names of a path's parameters. */
function shapeOf(path: string): string {
  return path.replace(/\{\w+\}/g, "{}");
}

function* queryBreaks(place: string, old: Operation, now: Operation): Generator<string> {
  const [were, are] = [old, now].map(({ parameters }) => parameters.filter((each) => each.in !== "path"));
  for (const { name, schema } of were) {
    const is = are.find((each) => each.name === name);
    yield* is ? schemaBreaks(`${place} ?${name}`, schema, is.schema) : [`${place} ?${name} is gone`];
  }
  for (const { name, required } of are) {
    if (required && !were.some((each) => each.name === name && each.required))
      yield `${place} ?${name} is now required`;
  }
}

function* operationBreaks(place: string, old: Operation, now: Operation): Generator<string> {
  yield* queryBreaks(place, old, now);
  if (now.requestBody && !old.requestBody) yield `${place} now needs a body`;
  for (const [type, { schema = true }] of Object.entries(old.requestBody?.content ?? {})) {
    const is = now.requestBody?.content[type];
    yield* is
      ? schemaBreaks(`${place} body`, schema, is.schema ?? true)
      : [`${place} no longer takes ${type}`];
  }
  for (const type of Object.keys(old.responses["2XX"].content)) {
    if (!(type in now.responses["2XX"].content)) yield `${place} no longer answers with ${type}`;
  }
  if (old.security?.length === 0 && now.security?.length !== 0) yield `${place} now needs a sign-in`;
}

/** What a client that was written for `old` could meet in `now`. Additions that it need not use are fine. */
export function* apiBreaks(old: ApiSurface, now: ApiSurface): Generator<string> {
  const paths = new Map(Object.entries(now.paths).map(([path, methods]) => [shapeOf(path), methods]));
  for (const [path, methods] of Object.entries(old.paths)) {
    for (const [method, was] of Object.entries(methods)) {
      const place = `${method.toUpperCase()} ${path}`;
      const is = paths.get(shapeOf(path))?.[method];
      yield* is ? operationBreaks(place, was, is) : [`${place} is gone`];
    }
  }
  for (const name of Object.keys(old.components?.securitySchemes ?? {})) {
    if (!now.components?.securitySchemes[name]) yield `Signing in by ${name} is gone`;
  }
}
