import { z } from "zod";
import manifest from "@/package.json";
import type { Route } from "./routes";

const PROBLEM = z.object({
  status: z.int(),
  code: z.string(),
  detail: z.string().describe("Fit to show to a person."),
});

function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema, ...described } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return described;
}

function parametersOf({ path, endpoint: { spec } }: Route): object[] {
  const { properties = {}, required = [] } = spec.query ? jsonSchema(spec.query) : {};
  return [
    ...Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => ({
      name,
      in: "path",
      required: true,
      schema: { type: "string" },
    })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: "query",
      required: required.includes(name),
      schema,
    })),
  ];
}

function operationOf(route: Route): object {
  const { summary, body, accepts, produces = "application/json", open } = route.endpoint.spec;
  const content = body ? { "application/json": { schema: jsonSchema(body) } } : accepts && { [accepts]: {} };
  return {
    summary,
    parameters: parametersOf(route),
    requestBody: content && { content },
    security: open ? [] : undefined,
    responses: {
      "2XX": { description: "Done.", content: { [produces]: {} } },
      default: { $ref: "#/components/responses/problem" },
    },
  };
}

export function describeApi(routes: readonly Route[]): object {
  const paths: Record<string, object> = {};
  for (const route of routes)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route) };
  return {
    openapi: "3.1.0",
    info: { title: "Undertone", version: manifest.version },
    security: [{ token: [] }, { session: [] }],
    paths,
    components: {
      securitySchemes: {
        token: {
          type: "http",
          scheme: "bearer",
          description:
            "A personal API token, from /account or `undertone token create`. It has its owner's rights.",
        },
        session: { type: "apiKey", in: "cookie", name: "next-auth.session-token" },
      },
      responses: {
        problem: {
          description: "RFC 9457.",
          content: { "application/problem+json": { schema: jsonSchema(PROBLEM) } },
        },
      },
    },
  };
}
