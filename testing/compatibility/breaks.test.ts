import { Command, Option } from "commander";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { version } from "@/package.json";
import { apiBreaks, type ApiSurface } from "./api-surface";
import { cliBreaks, surfaceOf } from "./cli-surface";
import { readFixture } from "./fixtures";
import { schemaBreaks } from "./schema-breaks";

describe("of two commands, going from the wider to the narrower is a break, and going back is none", () => {
  type Build = (command: Command) => unknown;
  const surface = (build: Build) => {
    const command = new Command("u");
    build(command);
    return surfaceOf(command);
  };
  const flag = (flags = "--a <x>") => new Option(flags);

  test.each<[string, Build, Build]>([
    ["u go is gone", (c) => c.command("go"), () => undefined],
    ["u g is gone", (c) => c.command("go").alias("g"), (c) => c.command("go")],
    ["u <b> is gone", (c) => c.argument("<a>").argument("[b]"), (c) => c.argument("<a>")],
    ["u <a> is now required", (c) => c.argument("[a]"), (c) => c.argument("<a>")],
    ["u <a> now takes one value only", (c) => c.argument("<a...>"), (c) => c.argument("<a>")],
    ["u --a is gone", (c) => c.option("--a"), () => undefined],
    ["u -a is gone", (c) => c.option("-a, --all"), (c) => c.option("--all")],
    ["u --a is now required", (c) => c.option("--a <x>"), (c) => c.requiredOption("--a <x>")],
    ["u --a takes its value in another way", (c) => c.option("--a [x]"), (c) => c.option("--a <x>")],
    ["u --a has another default", (c) => c.option("--a <x>", "", "1"), (c) => c.option("--a <x>")],
    ["u --a no longer reads A", (c) => c.addOption(flag().env("A")), (c) => c.addOption(flag())],
    ["u --a now takes only x", (c) => c.addOption(flag()), (c) => c.addOption(flag().choices(["x"]))],
    [
      "u --a no longer takes y",
      (c) => c.addOption(flag().choices(["x", "y"])),
      (c) => c.addOption(flag().choices(["x"])),
    ],
  ])("%s", (message, wide, narrow) => {
    expect([...cliBreaks(surface(wide), surface(narrow))]).toEqual([message]);
    expect([...cliBreaks(surface(narrow), surface(wide))]).toEqual([]);
  });

  test("a new flag or argument is a break only where it is required", () => {
    const now = surface((c) => c.argument("<a>").requiredOption("--b <x>").option("--c"));
    expect([
      ...cliBreaks(
        surface(() => undefined),
        now,
      ),
    ]).toEqual(["u <a> is now required", "u --b is now required"]);
  });
});

describe("the same holds of two schemas", () => {
  const json = (schema: z.ZodType) => z.toJSONSchema(schema, { io: "input" });
  const text = z.string();
  const [one, two] = [z.object({ kind: z.literal(1) }), z.object({ kind: z.literal(2), n: z.number() })];

  test.each<[string, z.ZodType, z.ZodType]>([
    ["x.a is gone", z.object({ a: text.optional() }), z.object({})],
    ["x.a is now required", z.object({ a: text.optional() }), z.object({ a: text })],
    ["x (additionalProperties) takes nothing now", z.object({}), z.strictObject({})],
    ['x no longer takes "b"', z.enum(["a", "b"]), z.literal("a")],
    ['x now takes only ["a"]', text, z.enum(["a"])],
    ["x must now be of type string", text.nullable(), text],
    ["x must now be of type integer", z.number(), z.int()],
    ["x has a lower maxLength", text.max(9), text.max(8)],
    ["x (items) has a higher minimum", z.array(z.number()), z.array(z.number().min(0))],
    ["x has a new or changed pattern", text, text.regex(/a/)],
    ["x has another default", text.default("a"), text],
    ["x.n has a lower maximum", z.union([one, two]), z.union([two.extend({ n: z.number().max(1) }), one])],
    [
      "x.kind no longer takes 2",
      z.discriminatedUnion("kind", [one, one.extend({ kind: z.literal(2) })]),
      one,
    ],
  ])("%s", (message, wide, narrow) => {
    expect(schemaBreaks("x", json(wide), json(narrow))).toEqual([message]);
    expect(schemaBreaks("x", json(narrow), json(wide.describe("Reworded.")))).toEqual([]);
  });
});

describe("and of the API's own description", () => {
  const PROJECTS = "/api/v1/projects";
  const query = (required: boolean) => ({ name: "q", in: "query", required, schema: {} });

  test.each<[string, (paths: ApiSurface["paths"]) => unknown, ((paths: ApiSurface["paths"]) => unknown)?]>([
    ["GET /api/health is gone", (paths) => delete paths["/api/health"]],
    [`POST ${PROJECTS} is gone`, (paths) => delete paths[PROJECTS].post],
    ["GET /api/health now needs a sign-in", (paths) => delete paths["/api/health"].get.security],
    [
      "GET /api/health no longer answers with application/json",
      (paths) => (paths["/api/health"].get.responses["2XX"].content = {}),
    ],
    [
      `POST ${PROJECTS} no longer takes application/json`,
      (paths) => (paths[PROJECTS].post.requestBody!.content = {}),
    ],
    [
      `POST ${PROJECTS} body has a lower maxProperties`,
      (paths) =>
        Object.assign(paths[PROJECTS].post.requestBody!.content["application/json"].schema!, {
          maxProperties: 1,
        }),
    ],
    [
      `GET ${PROJECTS} ?q is gone`,
      () => undefined,
      (paths) => paths[PROJECTS].get.parameters.push(query(false)),
    ],
    [
      `GET ${PROJECTS} ?q is now required`,
      (paths) => paths[PROJECTS].get.parameters.push(query(true)),
      (paths) => paths[PROJECTS].get.parameters.push(query(false)),
    ],
  ])("%s", (message, narrowing, widening) => {
    const [wide, narrow]: ApiSurface[] = [readFixture(version, "openapi"), readFixture(version, "openapi")];
    narrowing(narrow.paths);
    widening?.(wide.paths);
    expect([...apiBreaks(wide, narrow)]).toEqual([message]);
    expect([...apiBreaks(narrow, wide)]).toEqual([]);
  });
});
