import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "@/lib/protocols/protocol";
import type { StudyData, StudyRecord } from "@/lib/protocols/study";
import { keepPredictions } from "../files/kept";
import { appraisalGaps } from "./gaps";
import { observersReport } from "./observers";
import { scoresReport } from "./scores";

const REQUEST = { query: {}, giveWay: () => undefined };
const KEY = "relevance.general";

function record(item: string, rater: string, point: number, groups?: string[]): StudyRecord {
  const values = { [KEY]: String(point), positive_labels: groups };
  return {
    item,
    rater,
    isAuthor: rater === "author",
    values,
    evidence: {},
    extras: {},
    modelLabelled: false,
    flags: [],
  };
}

function study(records: StudyRecord[], materials = {}): StudyData {
  const items = ["A", "b", "c", "d"].map((key) => ({ key, text: `Story ${key}`, metadata: {}, video: null }));
  return { settings: DEFAULT_SETTINGS, materials, items, records, inquiries: [] };
}

const RECORDS = [
  record("A", "author", 5, ["joy"]),
  record("A", "x", 1, ["joy"]),
  record("A", "y", 3),
  record("b", "author", 3),
  record("b", "x", 4),
  record("c", "author", 1),
  record("d", "x", 1),
];

test("each narrative with both sides weighs the same, and the others are left out", async () => {
  const { counts, ratings, groups, differing } = await observersReport(study(RECORDS), REQUEST);
  expect(counts).toMatchObject({ narratives: 4, compared: 2, authors: 2, observers: 3 });
  expect(ratings[0]).toMatchObject({
    authors: { mean: 4, counts: [0, 0, 1, 0, 1] },
    observers: { mean: 3, counts: [1, 0, 1, 1, 0] },
    spread: Math.SQRT2,
    shift: { value: -1, interval: [-3, 1] },
  });
  expect(groups.positive).toContainEqual({ id: "joy", authors: 0.5, observers: 0.25 });
  expect(differing.map(({ key, distance, widest }) => [key, distance, widest.shift])).toEqual([
    ["A", 3, -3],
    ["b", 1, 1],
  ]);
});

test("observers without any author are described, and compared with nothing", async () => {
  const data = study(RECORDS.filter(({ isAuthor }) => !isAuthor));
  const [row] = (await observersReport(data, REQUEST)).ratings;
  expect(row).toMatchObject({ authors: { mean: null }, observers: { mean: 7 / 3 }, shift: { value: null } });
  expect((await scoresReport(data, REQUEST)).observers).toBeNull();
  expect(appraisalGaps(study(RECORDS)).map(({ names }) => names)).toEqual([["d"]]);
});

test("observers are pooled, and predictions are scored on every author", async () => {
  const files = new Map([["appraisals/a.json", JSON.stringify({ [KEY]: { score: 5 } })]]);
  const { observers, models } = await scoresReport(study(RECORDS, keepPredictions("tiny", files)), REQUEST);
  expect(observers?.scores.appraisals.rmse?.value).toBe(Math.sqrt((16 + 4 + 1) / 16 / 3));
  expect(models).toMatchObject([{ name: "tiny", narratives: 3, missing: 2 }]);
  expect(Object.keys(models[0]!.scores)).toEqual(["appraisals"]);
  expect(models[0]!.scores.appraisals?.accuracy?.value).toBe(2 / 3);
});
