import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, test } from "vitest";
import { writeStudy } from "@/lib/pipeline/study/export";
import { getStudyReport } from "@/lib/pipeline/study/reports";
import { db } from "@/lib/platform/database/client";
import { newMoodStudy, rateNext, useMoodProtocol } from "@/testing/mood-study";
import { claim, handIn, personIn, send, verdictOn } from "@/testing/study";

useMoodProtocol();

test("the manual shows these very files, each as a block of its own", () => {
  const manual = readFileSync("docs/new-protocol.md", "utf8");
  for (const name of ["protocol.ts", "study.ts"]) {
    const code = readFileSync(path.join(import.meta.dirname, name), "utf8");
    expect(manual).toContain(["", "```ts", `${code}\`\`\``, ""].join("\n"));
  }
});

test("the example runs from import to export, and keeps two people's answers that differ", async () => {
  const { projectId, lead } = await newMoodStudy({ table: "id,text,source\nm1,We won!,secret-forum\n" });
  const reader = await personIn(projectId, "annotator");
  const assignment = await claim(reader, projectId);
  expect(assignment.clip).toMatchObject({ text: "We won!", key: expect.stringMatching(/^Message /) });
  expect(JSON.stringify(assignment)).not.toMatch(/secret|"m1"/);

  const reason = verdictOn(assignment, "reason", { kind: "added", value: "=won" });
  expect(await send(reader, assignment, reason)).toEqual([
    { status: "refused", message: "Feeling comes first, and is not complete yet." },
  ]);
  expect(await handIn(reader, assignment)).toEqual({ status: "refused", message: "Mood has no answer yet." });
  const cheerful = verdictOn(assignment, "mood", { kind: "added", value: "1" });
  expect(await handIn(reader, assignment, cheerful, reason)).toEqual({ status: "applied" });
  expect((await rateNext(projectId, "0")).outcome).toEqual({ status: "applied" });

  expect(await db().review.count({ where: { projectId } })).toBe(0);
  expect(await getStudyReport(lead, projectId, "cheerful")).toEqual({ count: 1, of: 2 });
  const folder = mkdtempSync(path.join(tmpdir(), "undertone-mood-"));
  await writeStudy(lead, projectId, folder);
  expect(readFileSync(path.join(folder, "moods.csv"), "utf8").replace(/r-\w+/g, "R")).toBe(
    "id,reader,mood,reason\r\nm1,R,1,'=won\r\nm1,R,0,\r\n",
  );
  rmSync(folder, { recursive: true });
});
