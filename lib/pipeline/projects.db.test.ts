import { expect, test } from "vitest";
import { newStudy } from "@/testing/study";
import { changeProject, getProject } from "./projects";

test("accepting together is off until a lead allows it, and other changes leave it alone", async () => {
  const { projectId, lead, annotator } = await newStudy({});
  const before = await getProject(annotator, projectId);
  expect(before.acceptTogether).toBe(false);
  await changeProject(lead, projectId, { acceptTogether: true });
  await changeProject(lead, projectId, { name: "Renamed" });
  expect(await getProject(annotator, projectId)).toEqual({
    ...before,
    name: "Renamed",
    acceptTogether: true,
  });
});
