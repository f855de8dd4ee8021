import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { db, transaction } from "@/lib/platform/database/client";
import { appraisal } from "@/lib/protocols/appraisal/protocol";
import { NO_CONDUCT } from "@/lib/protocols/care/conduct";
import type { Change } from "@/lib/protocols/edit";
import { fieldsOf } from "@/lib/protocols/field";
import { DEFAULT_SETTINGS } from "@/lib/protocols/protocol";
import { type Actor, OPERATOR } from "@/lib/team/access";
import { claim, handIn, personIn, verdictOn } from "@/testing/study";
import type { AssignmentView } from "../annotation/assignment";
import { claimNext } from "../annotation/claim";
import { startRevision } from "../annotation/revise";
import { changeWorkflow } from "../assignment/change-workflow";
import { offerItems } from "../assignment/offer";
import { createProject } from "../projects";
import { listFlaggedRecords } from "./flagged-records";
import { loadRecords } from "./load";
import { setRecordAside } from "./set-aside";
import { storeTexts } from "./store-texts";

const FIELDS = fieldsOf(appraisal.form(DEFAULT_SETTINGS)).filter(({ kind }) => kind !== "set");

async function oneNarrative() {
  const { id: projectId } = await createProject(OPERATOR, { name: randomUUID(), protocol: "appraisal" });
  await changeWorkflow(OPERATOR, projectId, { annotators: 1 });
  await storeTexts(projectId, [{ key: "bus", text: "I missed the last bus.", file: "a.csv" }]);
  const { id } = await db().item.findFirstOrThrow({ where: { projectId } });
  await transaction((tx) => offerItems(tx, projectId, [id]));
  return { projectId, itemId: id, observer: await personIn(projectId, "annotator") };
}

const added = (view: AssignmentView, field: string, value: string) =>
  verdictOn(view, field, { kind: "added", value });

function activity(view: AssignmentView, activeMs: number, conduct = NO_CONDUCT): Change {
  return {
    type: "activity",
    episodeId: view.answers.annotations[0].id,
    activeMs,
    anchorPlayed: false,
    conduct,
  };
}

async function flagCodes(lead: Actor, projectId: string) {
  return (await listFlaggedRecords(lead, projectId)).map(({ flags }) => flags.map(({ code }) => code));
}

test("a careful record has no flag, and its attention checks are none of its values", async () => {
  const { projectId, observer } = await oneNarrative();
  const view = await claim(observer, projectId);
  await db().assignment.update({
    where: { id: view.id },
    data: { createdAt: new Date(Date.now() - 600_000) },
  });
  const asInstructed = view.attentionChecks.map(({ field }) =>
    added(view, field.key, field.options.find(({ label }) => field.help.includes(`“${label}”`))!.id),
  );
  expect(asInstructed).toHaveLength(2);
  const answers = FIELDS.map(({ key }, index) => added(view, key, String(1 + (index % 5))));
  const outcome = await handIn(observer, view, ...answers, ...asInstructed, activity(view, 300_000));

  expect(outcome).toEqual({ status: "applied" });
  const [record] = await loadRecords(projectId);
  expect(record.flags).toEqual([]);
  expect(Object.keys(record.values).sort()).toEqual(FIELDS.map(({ key }) => key).sort());
  expect(await flagCodes(OPERATOR, projectId)).toEqual([]);

  await changeWorkflow(OPERATOR, projectId, { annotators: 2, attentionChecks: false });
  expect((await claim(await personIn(projectId, "annotator"), projectId)).attentionChecks).toEqual([]);
});

test("a careless record is flagged and counts, until a lead sets it aside, which can be undone", async () => {
  const { projectId, itemId, observer } = await oneNarrative();
  const view = await claim(observer, projectId);
  const threes = [...FIELDS, view.attentionChecks[0].field].map(({ key }) => added(view, key, "3"));
  const pasting = activity(view, 4000, { ...NO_CONDUCT, pasted: 30 });
  await handIn(observer, view, ...threes, pasting, pasting);
  const codes = ["too_fast", "attention_check", "same_answers", "pasted_text"];
  expect(await loadRecords(projectId)).toMatchObject([{ flags: codes }]);

  const change = (await startRevision(observer, itemId)) as AssignmentView;
  await handIn(observer, change, added(change, "control.general", "5"));
  expect(await flagCodes(OPERATOR, projectId)).toEqual([codes]);

  const other = await personIn(projectId, "annotator");
  const setAside = (isSetAside: boolean) => setRecordAside(OPERATOR, projectId, change.id, isSetAside);
  const places = async () =>
    (await db().slot.findMany({ where: { itemId }, orderBy: { n: "asc" } })).map((slot) => slot.assignmentId);
  await setAside(true);
  expect(await loadRecords(projectId)).toEqual([]);
  expect(await listFlaggedRecords(OPERATOR, projectId)).toMatchObject([{ isSetAside: true, itemKey: "bus" }]);
  expect((await claimNext(observer, projectId)).assignment).toBeNull();
  await setAside(false);
  await setAside(false);
  expect(await places()).toEqual([change.id]);

  await setAside(true);
  const standIn = await claim(other, projectId);
  await setAside(false);
  expect(await places()).toEqual([standIn.id, change.id]);
  expect(await loadRecords(projectId)).toMatchObject([{ values: { "control.general": "5" } }]);
  await setAside(true);
  expect(await places()).toEqual([standIn.id]);
});
