import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { db } from "@/lib/platform/database/client";
import { clipOf, DRAFT, draftingLab, until } from "@/testing/drafting-lab";

function undertoneDraft(...args: string[]) {
  const child = spawn(process.execPath, ["--import", "tsx", "cli/main.ts", "draft", ...args], {
    cwd: process.env.UNDERTONE_PROGRAM,
    env: { ...process.env, UNDERTONE_ENGINE: undefined },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const result = Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return { child, result: result.then(([out, notes, [code]]) => ({ out, notes, code })) };
}

it("hands the run back on Ctrl-C, joins it again, and lists the clip that failed", async () => {
  const plays = [{ json: DRAFT }, new Promise<never>(() => undefined), { fail: "too_large" } as const];
  const lab = await draftingLab({ clips: 3, reply: () => plays.shift() ?? { json: DRAFT } });
  const project = ["--project", lab.project.name];

  const first = undertoneDraft(...project);
  await until(() => lab.server.calls.length === 2 || first.child.exitCode !== null);
  first.child.kill("SIGINT");
  expect(await first.result).toMatchObject({ code: 1, notes: expect.stringContaining("2 clips to go") });
  expect(await db().run.findMany()).toMatchObject([{ state: "active", workerId: null }]);

  const second = await undertoneDraft(...project).result;
  expect(second).toMatchObject({
    code: 1,
    out: "Drafted 2 of 3 clips; 1 failed (try again with --failed).\n",
  });
  expect(second.notes).toContain("error: clip-2: The request is too large");

  const third = await undertoneDraft(...project, "--failed", "--json").result;
  expect([third.code, JSON.parse(third.out)]).toMatchObject([0, { total: 1, done: 1, failures: [] }]);
  expect(lab.server.calls.map(clipOf)).toEqual(["clip-1", "clip-2", "clip-2", "clip-3", "clip-2"]);
});
