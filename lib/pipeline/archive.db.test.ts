import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import { invite, joinAs } from "@/lib/team/invitations";
import { FULL_CHAIN } from "@/testing/chains";
import {
  acceptances,
  approveAll,
  claim,
  exported,
  handIn,
  newStudy,
  send,
  SMALL_CHAIN,
  verifyNext,
} from "@/testing/study";
import { archiveProject, listArchivedProjects, reopenProject } from "./archive";
import { createProject, getProject, listProjects } from "./projects";

test("an archived project is closed to its team and its invitations, and reopens as it was", async () => {
  const { projectId, lead, annotator } = await newStudy({ done: [FULL_CHAIN], begun: [SMALL_CHAIN] });
  await verifyNext(lead, projectId);
  await approveAll(lead, projectId);
  const begun = await claim(annotator, projectId);
  const token = (await invite(lead, projectId, "annotator")).path.replace("/join/", "");
  const { annotator: invited } = await newStudy({});
  const { name } = await getProject(lead, projectId);
  const before = await exported(projectId);
  expect(before.lines).not.toEqual([]);

  await archiveProject(OPERATOR, projectId);
  expect(await listProjects(lead)).toEqual([]);
  expect(await listArchivedProjects(OPERATOR)).toEqual([{ id: projectId, name }]);
  await expect(send(annotator, begun, ...acceptances(begun))).rejects.toMatchObject({ code: "not_found" });
  await expect(joinAs(invited, token)).rejects.toMatchObject({ code: "not_found" });
  await expect(createProject(OPERATOR, { name })).rejects.toThrow(`an archived project named "${name}"`);

  await reopenProject(OPERATOR, projectId);
  expect(await listArchivedProjects(OPERATOR)).toEqual([]);
  expect(await exported(projectId)).toEqual(before);
  expect(await handIn(annotator, begun, ...acceptances(begun))).toEqual({ status: "applied" });
  expect(await joinAs(invited, token)).toEqual({ projectId });
});

test("a project is not archived while a job runs in it", async () => {
  const { projectId, lead } = await newStudy({});
  const { id } = await db().run.create({ data: { projectId, kind: "draft" } });
  await expect(archiveProject(OPERATOR, projectId)).rejects.toThrow("A job is running");
  expect(await listProjects(lead)).toHaveLength(1);
  await db().run.update({ where: { id }, data: { state: "paused" } });
  await archiveProject(OPERATOR, projectId);
  expect(await listProjects(lead)).toEqual([]);
});
