import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { fieldPoint } from "@/lib/protocols/review/points";
import { acceptances, claim, handIn, newStudy, personIn, SMALL_CHAIN, verifyNext } from "@/testing/study";
import { changeWorkflow } from "../assignment/change-workflow";
import { passPart, rule } from "../review/rulings";
import { getQualityReport } from "./report";

const NONE = { count: 0, of: 0 };
const FEAR = { coarse_category: { kind: "added" as const, value: ["Fear"] } };

test("assisted, blind, checked and reviewed work each reach their own figures, and no others", async () => {
  const clips = { shared: [SMALL_CHAIN], alone: [SMALL_CHAIN], waiting: [SMALL_CHAIN] };
  const {
    projectId,
    itemIds,
    lead,
    annotator: assisted,
  } = await newStudy(clips, { annotators: 2, sharedShare: 0.5 });
  const [blind, checked] = [await personIn(projectId, "annotator"), await personIn(projectId, "annotator")];
  const report = () => getQualityReport(lead, projectId, { timeZone: "UTC" });
  const rowOf = async ({ id }: { id: string }) => (await report()).people.find((person) => person.id === id);
  await db().draftRun.updateMany({
    where: { itemId: itemIds[0] },
    data: { source: "model", author: "m", promptVersion: "2" },
  });

  const first = await claim(assisted, projectId);
  const episodeId = first.answers.annotations[0].id;
  await handIn(assisted, first, ...acceptances(first), {
    type: "activity",
    episodeId,
    activeMs: 4000,
    anchorPlayed: true,
  });
  await verifyNext(assisted, projectId, FEAR);
  await changeWorkflow(lead, projectId, { blindShare: 1 });
  await verifyNext(blind, projectId, FEAR);
  // One clip is in review, and on the other they would only agree with themselves.
  expect(await rowOf(assisted)).toMatchObject({ clips: 2, final: { episodes: NONE, labels: NONE } });

  const submissions = await db().submission.findMany({ where: { assignment: { itemId: itemIds[0] } } });
  const voices = submissions.map(({ id }) => id);
  const point = fieldPoint(episodeId, "coarse_category");
  await rule(lead, itemIds[0], { voices, point, cause: "slip" });
  await passPart(lead, itemIds[0], { voices, part: episodeId, choices: { [point]: { value: ["Anger"] } } });

  await changeWorkflow(lead, projectId, { practiceClips: 1, checkShare: 1 });
  // The planted category is drawn at random, but is always a single one.
  await verifyNext(checked, projectId, { coarse_category: { kind: "corrected", value: ["Anger", "Fear"] } });
  await verifyNext(checked, projectId);

  expect(await rowOf(assisted)).toMatchObject({
    pace: { assistedMs: 4000, blindMs: null },
    accepted: { count: 5, of: 6 },
    final: { episodes: { count: 1, of: 1 }, labels: { count: 3, of: 3 } },
  });
  expect(await rowOf(blind)).toMatchObject({
    blindClips: 1,
    accepted: NONE,
    final: { labels: { count: 2, of: 3 } },
  });
  expect(await rowOf(checked)).toMatchObject({
    clips: 0,
    accepted: NONE,
    practiceCaught: { count: 1, of: 1 },
    checksCaught: { count: 0, of: 1 },
  });

  const { pull, changesByDrafter, causes, progress } = await report();
  expect(pull.fields.filter(({ difference }) => difference !== null)).toMatchObject([
    {
      key: "coarse_category",
      assisted: { mean: 0.5, answers: 2 },
      blind: { mean: 0, answers: 1 },
      difference: 0.5,
    },
  ]);
  expect(changesByDrafter).toMatchObject([
    { author: "m", promptVersion: "2", allFields: { rewritten: { count: 0, of: 3 } } },
    { author: "test", allFields: { rewritten: { count: 1, of: 3 } } },
  ]);
  expect(causes).toEqual([{ field: "coarse_category", cause: "slip", count: 1 }]);
  expect(progress.at(-1)).toMatchObject({ annotated: 2, verified: 2 });

  await db().user.update({ where: { id: blind.id }, data: { isModel: true } });
  expect(await rowOf(blind)).toBeUndefined();
});
