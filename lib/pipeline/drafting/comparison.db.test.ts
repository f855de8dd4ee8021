import { describe, expect, it } from "vitest";
import { db, transaction } from "@/lib/platform/database/client";
import { ALL_FIELDS } from "@/lib/protocols/blueprint/fields";
import type { Values } from "@/lib/protocols/field";
import { OPERATOR } from "@/lib/team/access";
import { NOOR } from "@/testing/chains";
import { DRAFT, draftingLab, ended, workerForTest } from "@/testing/drafting-lab";
import { newStudy, SMALL_CHAIN, verifyNext } from "@/testing/study";
import { closenessOf } from "./against-verified";
import { getComparisons } from "./comparison";
import { changePrompt, getPrompts } from "./prompts";
import { estimateDrafting } from "./start-drafting";
import { storeDrafts, storeRivalDrafts } from "./store-drafts";

function pass(author: string, values: Values) {
  return { source: "model", author, roster: [{ id: NOOR, label: NOOR }], episodes: [{ values }] } as const;
}

describe("two passes", () => {
  it("are reported by what people did to the one shown, and each against what was verified", async () => {
    const { projectId, itemIds, annotator, lead } = await newStudy({ a: null, b: null, c: null, d: null });
    const sad = { ...SMALL_CHAIN, coarse_category: ["Sadness"] };
    for (const [index, itemId] of itemIds.entries()) {
      await transaction((tx) => storeDrafts(tx, itemId, pass("Old", sad)));
      await transaction((tx) => storeRivalDrafts(tx, itemId, pass("New", SMALL_CHAIN), () => index > 0));
    }
    const third = (itemId: string) => transaction((tx) => storeRivalDrafts(tx, itemId, pass("Third", sad)));
    expect([await third(itemIds[0]), await third(itemIds[1])]).toEqual(["replaced", "replaced"]);
    await transaction((tx) => storeDrafts(tx, itemIds[3], pass("Third", sad)));

    const first = await verifyNext(annotator, projectId, {
      coarse_category: { kind: "corrected", value: ["Anger"] },
    });
    const second = await verifyNext(annotator, projectId);
    expect([first, second].map(({ answers }) => answers.annotations.map(({ draft }) => draft))).toEqual([
      [sad],
      [SMALL_CHAIN],
    ]);

    const { comparisons } = await getComparisons(lead, projectId);
    const side = (offered: number, rewritten: number, right: number) => ({
      offered,
      annotated: 1,
      changes: { allFields: { rewritten: { count: rewritten, of: 3 } } },
      whenShown: { clips: 1, found: { count: 1, of: 1 }, labels: { count: right, of: 1 } },
      whenHidden: { clips: 1, found: { count: 1, of: 1 }, labels: { count: right, of: 1 } },
    });
    expect(comparisons).toMatchObject([
      {
        sides: [
          { recipe: "Old", ...side(1, 1, 0) },
          { recipe: "New", ...side(2, 0, 1) },
        ],
        difference: -1 / 3,
        interval: null,
      },
    ]);
  });

  it("match episodes one to one, by person before time", () => {
    const at = (person: string, start: number, end: number, values: Values) => ({
      person,
      span: { start, end },
      values,
    });
    const verified = [
      at("[Red Coat-Pianist]", 0, 4, { polarity: "Negative", intensity: "High", event: "she shuts the lid" }),
      at("[Beard-Teacher]", 20, 24, { polarity: "Positive" }),
    ];
    const drafts = [
      at("[Old-Teacher]", 0, 4, { polarity: "Positive" }),
      at("[Red Dress-Pianist]", 3, 9, { polarity: "Negative", event: "she opens the lid" }),
      at("[Beard-Teacher]", 30, 34, { polarity: "Positive" }),
    ];
    expect(closenessOf(ALL_FIELDS, [{ drafts, verified }])).toEqual({
      clips: 1,
      found: { count: 1, of: 2 },
      extra: { count: 2, of: 3 },
      labels: { count: 1, of: 2 },
      words: 3 / 5,
    });
  });
});

describe("a project's own prompt", () => {
  const material = "{{duration}} 秒。\n{{subtitles}}";

  it("is checked, sent, versioned by its text, kept by a run, and compared with the built-in one", async () => {
    const lab = await draftingLab({ clips: 3, reply: () => ({ json: DRAFT }) });
    const projectId = lab.project.id;
    const save = (instructions: string | null, basedOn: number) =>
      changePrompt(OPERATOR, projectId, "single", {
        text: instructions === null ? null : { instructions, material },
        basedOn,
      });
    const { id: itemId } = await db().item.findFirstOrThrow({ where: { projectId, key: "clip-3" } });
    await db().screening.create({ data: { itemId, isOut: true } });
    expect(await lab.draft()).toMatchObject({ total: 2, estimate: { calls: 2 } });
    await expect(lab.start({ which: "compare" })).rejects.toThrow("nothing to compare with");

    await expect(save("请标注。{{replies}}", 0)).rejects.toThrow("{{replies}} is not a placeholder");
    const { versions } = await save("请标注。{{reply}}", 0);
    expect(versions).toEqual({
      tracer: "blueprint-tracer-1",
      single: expect.stringMatching(/^blueprint-draft-1\+[\da-f]{8}$/),
    });
    await expect(save("Mine. {{reply}}", 0)).rejects.toMatchObject({ code: "conflict" });
    const order = {
      modelId: lab.model.id,
      which: "compare",
      method: "single",
      builtInPrompts: true,
    } as const;
    expect(await estimateDrafting(OPERATOR, projectId, order)).toMatchObject({ clips: 0 });

    const { id } = await lab.start({ which: "compare" });
    expect((await save(null, 1)).versions.single).toBe("blueprint-draft-1");
    await workerForTest();
    expect(await ended(id)).toMatchObject({ done: 2 });
    expect(lab.server.calls.at(-1)?.text).toMatch(/^请标注。Reply with[^]*4\.0 秒。/);
    const [{ sides }] = (await getComparisons(OPERATOR, projectId)).comparisons;
    expect(sides.map(({ promptVersion }) => promptVersion)).toEqual(["blueprint-draft-1", versions.single]);
    expect(await db().episode.count({ where: { projectId, current: true } })).toBe(2);

    const { earlier } = (await getPrompts(OPERATOR, projectId)).prompts.at(-1)!;
    expect((await save(earlier[0].text.instructions, 2)).versions).toEqual(versions);
  });
});
