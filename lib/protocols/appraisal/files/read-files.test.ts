import { describe, expect, test } from "vitest";
import { describeProblem } from "@/lib/formats/problem";
import { DEFAULT_SETTINGS } from "@/lib/protocols/protocol";
import type { HeldStudy } from "@/lib/protocols/study";
import { asTexts, authorFile, OTHER_TOML, OTHER_WORDING, recordFile } from "@/testing/appraisal-files";
import { filesOf } from "@/testing/text-files";
import { keptModels, keptPredictions, waitingRecords } from "./kept";
import { readAppraisalFiles } from "./read-files";

const WORDED = { settings: { ...DEFAULT_SETTINGS, wording: OTHER_WORDING } };

async function read(files: Record<string, unknown>, held: Partial<HeldStudy> = WORDED, name?: string) {
  const project = { settings: DEFAULT_SETTINGS, materials: {}, itemKeys: new Set<string>(), ...held };
  const {
    texts = [],
    records = [],
    materials = {},
    wording,
    problems,
  } = await readAppraisalFiles({ ...filesOf(asTexts(files)), name }, project);
  const told = problems.map((problem) => `${problem.severity}: ${describeProblem(problem)}`);
  return { texts, records, materials, wording, told };
}

describe("a table", () => {
  test.each([
    ["a.csv", "Story ID;Story;topic\r\n007;I won.;luck\r\n"],
    ["a.txt", "id\tText\ttopic\n007\tI won.\tluck"],
    ["a.json", '[{"sample_id": "007", "final_scenario": "I won.", "topic": "luck"}]'],
    ["a.jsonl", '{"id": "007", "narrative": "I won.", "topic": "luck"}'],
  ])("%s gives its narratives, with other columns as metadata", async (file, text) => {
    const { texts, told } = await read({ [file]: text });
    expect([texts, told]).toEqual([[{ key: "007", text: "I won.", metadata: { topic: "luck" }, file }], []]);
  });

  test("without ids, a text keeps its id wherever its row is", async () => {
    const keysOf = async (rows: string) =>
      (await read({ "a.csv": `text\n${rows}` })).texts.map(({ key }) => key);
    const [won, lost] = await keysOf("I won.\nI lost.");
    expect(won).not.toBe(lost);
    expect(await keysOf("I lost.\nI won.")).toEqual([lost, won]);
  });

  test("an empty cell loses its row, and a personal column stays out", async () => {
    const { texts, told } = await read({ "a.csv": "id,text,Age\n1,,30\n,I lost.,31\n3,I won.,32" });
    expect(texts).toMatchObject([{ key: "3", metadata: {} }]);
    expect(JSON.stringify(texts)).not.toContain("32");
    expect(told).toEqual([
      "error: a.csv, line 2, narrative: This is empty. The row is left out.",
      "error: a.csv, line 3, id: This is empty. The row is left out.",
      expect.stringMatching(/^warning: a.csv: Not imported.*"Age"/),
    ]);
  });

  test("without the column, or with nothing to read, says so", async () => {
    expect((await read({ "a.csv": "id,mood\n1,sad" })).told[0]).toContain('No column is named "narrative"');
    expect((await read({ "a.md": "Hi", "b.json": "{}" })).told).toEqual([
      "error: There are no narratives, records, predictions or wording here.",
      "warning: Passed over: 2 files (a.md, b.json).",
    ]);
  });
});

describe("records", () => {
  test("are told apart by their content, and hold ids", async () => {
    const { records, told } = await read({
      "x/n1.json": authorFile(),
      "y/n1.json": [recordFile({ participant_id: "p" })],
    });
    expect(told).toEqual([]);
    expect(records).toMatchObject([
      { item: "n1", rater: "author-n1", isAuthor: true },
      { item: "n1", rater: "p", isAuthor: false },
    ]);
    expect(records[0]!.extras).toEqual({});
    expect(records[0]!.values).toMatchObject({
      control: "My control.",
      "relevance.bodily_motives": "2",
      positive_level: "4",
      positive_labels: ["joy"],
    });
  });

  test("are read from the benchmark's JSON Lines, and its copies of them count once", async () => {
    const lines = (...rows: object[]) => rows.map((row) => JSON.stringify(row)).join("\n");
    const { texts, records } = await read({
      "first_person.jsonl": lines(authorFile({ sample_id: "a" }), authorFile({ sample_id: "b" })),
      "third_person.jsonl": lines(...[2, 1].map((n) => recordFile({ sample_id: "b", observer_index: n }))),
      "first_person/c.json": authorFile(),
      "first_person_500/c.json": authorFile(),
      "counterfactual/control.general/b.json": [recordFile()],
    });
    expect(texts.map(({ key }) => key).sort()).toEqual(["a", "b", "c"]);
    expect(records.map(({ rater }) => rater).sort()).toEqual([
      "author-a",
      "author-b",
      "author-c",
      "observer-b-1",
      "observer-b-2",
    ]);
  });

  test("in an unknown wording give one error, and their narratives are kept", async () => {
    const { texts, records, told } = await read({ "a.json": authorFile(), "b.json": authorFile() }, {});
    expect([texts.length, records.length]).toEqual([2, 0]);
    expect(told).toEqual([
      expect.stringMatching(/^error: .* 2 records .*"On relevance.general.".*baseline_prompt.toml/),
    ]);
  });

  test("with an answer that cannot be read are left out, and those that lack one are kept", async () => {
    const emotions = (positive_level: unknown) =>
      recordFile({ emotion_labels: { positive_level, negative_level: 6 } });
    const list = [
      emotions("3 - Rather good"),
      emotions(7),
      emotions(null),
      recordFile({ participant_id: "p" }),
    ];
    const { records, told } = await read(
      { "n.json": list, "m.json": '{"appraisal_ratings": {' },
      { ...WORDED, itemKeys: new Set(["N"]) },
    );
    expect(records.map(({ rater }) => rater)).toEqual(["observer-n-3", "p"]);
    expect(told).toEqual([
      expect.stringMatching(/^error: m.json, line 1: This is not valid JSON/),
      expect.stringMatching(
        /^error: n.json, line 1, record 1, emotion_labels.positive_level: "3 - Rather good" is not/,
      ),
      expect.stringMatching(/^error: .*record 2, .*: 7 is not a level/),
      "warning: n.json, line 1, record 3: There is no answer for positive_level.",
    ]);
  });

  test("wait for a narrative that comes later", async () => {
    const early = await read({ "n1.json": [recordFile({ participant_id: "p" })] });
    expect([early.records, early.told]).toEqual([
      [],
      [expect.stringContaining("Waiting for their narratives (n1)")],
    ]);
    const later = await read({ "a.csv": "id,text\nN1,I won." }, { ...WORDED, materials: early.materials });
    expect(later.records).toMatchObject([{ item: "n1", rater: "p" }]);
    expect(waitingRecords(later.materials)).toEqual([]);
  });
});

describe("a wording file", () => {
  const file = { "words.toml": OTHER_TOML };

  test("becomes the wording of a project without answers", async () => {
    expect(await read(file, {})).toMatchObject({
      wording: OTHER_WORDING,
      materials: { "baseline_prompt.toml": OTHER_TOML },
    });
  });

  test("does not replace the words that people answered in, but explains the records beside it", async () => {
    const alone = await read(file, { hasAnswers: true });
    expect([alone.wording, alone.materials]).toEqual([undefined, {}]);
    expect(alone.told).toEqual([
      expect.stringMatching(/^error: words.toml: The project keeps its wording.* 29 places/),
    ]);
    const together = await read({ ...file, "n1.json": authorFile() }, { hasAnswers: true });
    expect([together.wording, together.records.length]).toEqual([undefined, 1]);
    expect(together.told).toEqual([expect.stringMatching(/^warning: .*exported in the project's words/)]);
    expect((await read(file, { ...WORDED, hasAnswers: true })).told).toEqual([]);
  });
});

describe("predictions", () => {
  test("are kept under their folder's name, and a model's are never replaced", async () => {
    const first = await read({ "positive-level/n1.json": { score: 2 } }, WORDED, "tiny");
    expect(keptModels(first.materials)).toEqual(["tiny"]);
    const held = { ...WORDED, materials: first.materials };
    const more = await read({ "predictions/tiny/positive-level/n2.json": { score: 1 } }, held);
    expect([...keptPredictions(more.materials, "tiny").keys()]).toEqual([
      "positive-level/n1.json",
      "positive-level/n2.json",
    ]);
    const rival = await read({ "tiny/positive-level/n1.json": { score: 3 } }, held);
    expect([rival.materials, rival.told]).toEqual([{}, [expect.stringContaining("has other predictions")]]);
  });

  test("that are off the scale, unknown or broken are named", async () => {
    const { materials, told } = await read({
      "m/positive-labels/n1.json": { labels: ["Glee", "None", "Bliss"] },
      "m/positive-level/n1.json": { score: 2.5 },
      "m/positive-level/n2.json": '{"score": ',
    });
    expect(keptPredictions(materials, "m").size).toBe(2);
    expect(told).toEqual([
      "warning: m/positive-level/n1.json, positive_level: 2.5 is not on the scale. It counts as missing.",
      expect.stringMatching(/^error: m\/positive-level\/n2.json, line 1: This is not valid JSON/),
      expect.stringMatching(/^warning: .* lacks 1 label .*"Bliss"/),
    ]);
  });
});
