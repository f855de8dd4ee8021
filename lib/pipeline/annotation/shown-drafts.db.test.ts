import { expect, test } from "vitest";
import { db, transaction } from "@/lib/platform/database/client";
import { claim, newStudy, SMALL_CHAIN, verifyNext } from "@/testing/study";
import { storeRivalDrafts } from "../drafting/store-drafts";
import { fieldHistory } from "./history";

test.each([true, false])(
  "an annotator is not told which of two passes they have (the later: %s)",
  async (coin) => {
    const { projectId, itemIds, annotator } = await newStudy({
      alone: [SMALL_CHAIN],
      compared: [SMALL_CHAIN],
    });
    await db().draftRun.updateMany({ where: { itemId: itemIds[1] }, data: { source: "model" } });
    const rival = {
      source: "model" as const,
      author: "rival",
      roster: [],
      episodes: [{ values: SMALL_CHAIN }],
    };
    expect(await transaction((tx) => storeRivalDrafts(tx, itemIds[1], rival, () => coin))).toBe("stored");

    expect((await verifyNext(annotator, projectId)).drafter).toMatchObject({ name: "test" });
    const { id, drafter, answers } = await claim(annotator, projectId);
    const history = await fieldHistory(annotator, id, {
      episodeId: answers.annotations[0].id,
      field: "subject",
    });
    expect([drafter, history]).toMatchObject([{ name: "a model" }, [{ who: "a model" }]]);
  },
);
