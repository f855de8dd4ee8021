import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import { promptOf } from "@/testing/expression";
import { personIn } from "@/testing/study";
import { createProject } from "../projects";
import { hasSighted } from "../sightings";
import { getStudyReport } from "./reports";

test("a lead who reads a report on one item has seen it, and one who reads the whole study's has not", async () => {
  const { id: projectId } = await createProject(OPERATOR, { name: randomUUID(), protocol: "expression" });
  const prompt = promptOf("cellar", "weak");
  await db().material.create({
    data: { projectId, name: "prompts.json", text: JSON.stringify({ prompts: [prompt] }) },
  });
  const metadata = { generator: "g", prompt_id: prompt.prompt_id };
  const { id: itemId } = await db().item.create({
    data: { projectId, key: "g__cellar-weak", state: "ready", metadata },
  });
  const lead = await personIn(projectId, "lead");

  expect(await getStudyReport(lead, projectId, "pairs")).toMatchObject([
    { made: [{ generator: "g", weak: itemId }] },
  ]);
  expect(await hasSighted(db(), itemId, lead.id)).toBe(false);
  expect(await getStudyReport(lead, projectId, "video", { itemId })).toMatchObject({ prompt: prompt.prompt });
  expect(await hasSighted(db(), itemId, lead.id)).toBe(true);
});
