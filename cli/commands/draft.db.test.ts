import { expect, it } from "vitest";
import { db } from "@/lib/platform/database/client";
import { clipOf, DRAFT, draftingLab, until } from "@/testing/drafting-lab";
import { launch } from "@/testing/launch";
import { tracerReply } from "@/testing/tracer";

it("hands the run back on Ctrl-C, joins it again, and lists the clip that failed", async () => {
  const plays = [{ json: DRAFT }, new Promise<never>(() => undefined), { fail: "too_large" } as const];
  const lab = await draftingLab({ clips: 3, reply: () => plays.shift() ?? { json: DRAFT } });
  const draft = (...args: string[]) => launch("draft", "--project", lab.project.name, ...args);

  const first = draft("--method", "single");
  await until(() => lab.server.calls.length === 2);
  expect(await first.stop("SIGINT")).toBe(1);
  expect(first.output.stderr).toContain("2 clips to go");
  expect(await db().run.findMany()).toMatchObject([{ state: "active", workerId: null }]);

  const second = draft();
  expect(await second.exitCode).toBe(1);
  expect(second.output).toEqual({
    stdout: "Drafted 2 of 3 clips; 1 failed.\n",
    stderr: expect.stringContaining("error: clip-2: The request is too large"),
  });

  const third = draft("--failed", "--json");
  expect(await third.exitCode).toBe(0);
  expect(JSON.parse(third.output.stdout)).toMatchObject({ total: 3, done: 3, failures: [] });
  expect(lab.server.calls.map(clipOf)).toEqual(["clip-1", "clip-2", "clip-2", "clip-3", "clip-2"]);
});

it("drafts by TRACER unless told otherwise, with a model and an effort for a stage", async () => {
  const reply = (call: { text: string }) => ({ json: tracerReply(call) });
  const [lab, other] = [await draftingLab({ reply }), await draftingLab({ reply, clips: 0 })];
  const stages = ["--stage-model", `roster,observe=${other.model.name}`, "--stage-effort", "derive=high"];
  const command = launch("draft", "--project", lab.project.name, "--model", lab.model.name, ...stages);
  expect(await command.exitCode).toBe(0);
  expect(command.output.stderr).toContain("Expecting 14 calls for 1 clip");
  expect(command.output.stderr).toContain(`${other.model.name}: 3 calls`);
  expect(lab.server.calls.map(({ effort }) => effort ?? "-").join(" ")).toBe("- - - high high high");
});
