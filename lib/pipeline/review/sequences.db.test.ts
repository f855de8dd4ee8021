import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { TEACHER } from "@/testing/chains";
import { corrected, pass, sheetOf, verifiedOn } from "@/testing/review";
import {
  acceptances,
  claim,
  handIn,
  newStudy,
  personIn,
  SMALL_CHAIN,
  verdictOn,
  verifyNext,
} from "@/testing/study";
import { startRevision } from "../annotation/revise";
import { assignClips } from "../assignment/assign";
import type { Workflow } from "../assignment/workflow";
import { loadClip } from "../clip";
import { loadOpinions } from "../opinions";
import { listReviews } from "./queue";
import { sendBack } from "./reopen";

const OTHER = { ...SMALL_CHAIN, subject: TEACHER };
const SAD = { coarse_category: corrected(["Sadness"]) };

async function team(workflow: Partial<Workflow>, chains = [SMALL_CHAIN]) {
  const { projectId, itemIds, lead, annotator } = await newStudy({ a: chains }, workflow);
  const [itemId] = itemIds;
  return {
    projectId,
    itemId,
    lead,
    ada: annotator,
    bo: await personIn(projectId, "annotator"),
    counts: async () => (await listReviews(lead, projectId, { show: "open" })).counts,
    askAgain: () => assignClips(lead, projectId, { itemIds, measureOnly: false }),
    async sendFirstBack() {
      const [{ id }] = (await sheetOf(lead, projectId, itemId)).columns;
      await sendBack(lead, itemId, { submissionId: id, note: "Look again." });
    },
  };
}

test("a chain that a lead passed is not changed by later answers until they pass it again", async () => {
  const { projectId, itemId, lead, ada, sendFirstBack } = await team({ reviewShare: 1 }, [
    SMALL_CHAIN,
    OTHER,
  ]);
  const [first, second] = (await verifyNext(ada, projectId)).answers.annotations;
  await pass(lead, projectId, itemId, first.id);
  await sendFirstBack();
  const again = await claim(ada, projectId);
  await handIn(ada, again, verdictOn(again, "coarse_category", SAD.coarse_category));
  await pass(lead, projectId, itemId, second.id);
  expect(await verifiedOn(itemId)).toMatchObject([{ values: SMALL_CHAIN }, { values: OTHER }]);

  await pass(lead, projectId, itemId, first.id);
  expect((await verifiedOn(itemId))[0]!.values.coarse_category).toEqual(["Sadness"]);
});

test("a sampled clip stays the lead's to look at, whatever becomes of it after sending back", async () => {
  const { projectId, itemId, ada, counts, sendFirstBack } = await team({ reviewShare: 1 });
  await verifyNext(ada, projectId);
  await sendFirstBack();
  await handIn(ada, await claim(ada, projectId), { type: "unsuitable", reason: "Dark" });
  expect(await counts()).toMatchObject({ open: 1 });
  expect(await db().item.findUnique({ where: { id: itemId } })).toMatchObject({ verification: 0 });
});

test("a review waits for a third opinion, and a change begun earlier is no opinion once a lead has had a word", async () => {
  const { projectId, ada, bo, counts, askAgain, sendFirstBack, itemId } = await team({ annotators: 2 });
  await verifyNext(ada, projectId);
  const forgotten = await startRevision(ada, itemId);
  await verifyNext(bo, projectId, SAD);
  await askAgain();
  expect.soft(await counts()).toMatchObject({ open: 0, waiting: 1 });

  await sendFirstBack();
  await handIn(ada, forgotten, verdictOn(forgotten, "coarse_category", SAD.coarse_category));
  const opinion = (await loadOpinions(projectId)).find(({ userId }) => userId === ada.id);
  expect(opinion!.answers.episodes[0].values).toEqual(SMALL_CHAIN);
});

test("a second opinion does not put the first one's subtitle fixes over newer subtitles", async () => {
  const { projectId, itemId, ada, bo, askAgain } = await team({});
  const cue = (text: string) => ({ start: 1, end: 2, text });
  async function importTrack(version: number, text: string) {
    const data = { itemId, language: "en", version, fileName: "a.srt", cues: [cue(text)] };
    const { id } = await db().track.create({ data });
    await db().item.update({ where: { id: itemId }, data: { trackId: id } });
    return id;
  }
  const trackId = await importTrack(1, "Old.");
  const first = await claim(ada, projectId);
  await handIn(ada, first, ...acceptances(first), { type: "fixLine", trackId, line: 0, cue: cue("Fixed.") });
  await importTrack(3, "New.");
  await askAgain();
  await verifyNext(bo, projectId);
  const { tracks } = await loadClip(db(), await db().item.findUniqueOrThrow({ where: { id: itemId } }));
  expect(tracks[0].cues).toEqual([cue("New.")]);
});
