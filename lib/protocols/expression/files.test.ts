import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { describeProblem, type Problem } from "@/lib/formats/problem";
import { imported, jsonLines, lineOf, pairOf, promptOf, readAs } from "@/testing/expression";
import { gaps } from "./gaps";
import { heldCatalogue } from "./prompts";
import { writeFiles } from "./write-files";

const [A, B] = [pairOf("a"), pairOf("b")];
const promptsFile = (prompts: object[]) => ({ "prompts.json": JSON.stringify({ prompts }, null, 2) });
const PROMPTS = promptsFile([...A, ...B]);
const videos = (...paths: string[]) => Object.fromEntries(paths.map((each) => [each, "video"]));
const told = (problems: Problem[]) => problems.map((each) => `${each.severity}: ${describeProblem(each)}`);

describe("prompts", () => {
  test.each([
    ["a changed text", { prompt: "Another." }, /Prompt 3 \("b-weak"\) is left out\. Its text is not the one/],
    ["a repeated id", { prompt_id: "A-WEAK" }, /Prompt 3 .* An earlier prompt has the same id/],
    ["an id with a slash", { prompt_id: "../b" }, /prompt_id is "\.\.\/b", and must be fit to name a file/],
    ["an unknown intensity", { target_intensity: "mild" }, /is "mild", and must be weak or strong/],
    ["an unknown role", { channel_roles: { ...B[0].channel_roles, V1: "no" } }, /channel_roles\.V1 is "no"/],
    ["a missing role", { channel_roles: { ...B[0].channel_roles, T1: undefined } }, /roles\.T1 is missing/],
    ["two strong prompts", { target_intensity: "strong" }, /The pair "b" has two strong prompts/],
    ["two emotions", { target_emotion: "awe" }, /The pair "b" has two target emotions/],
    ["a wrong partner", { paired_prompt_id: "a-strong" }, /paired_prompt_id is not the other's id/],
  ])("%s is named, and the sound prompts are kept", async (_, change, cause) => {
    const { data, problems } = await imported(promptsFile([...A, { ...B[0], ...change }, B[1]]));
    expect(told(problems).filter((line) => line.startsWith("error"))).toEqual([expect.stringMatching(cause)]);
    const held = heldCatalogue(data.materials);
    expect([held.get("a-weak"), held.get("a-strong"), held.get("b-weak")]).toEqual([...A, undefined]);
  });

  test("UTF-16, a bare list and JSON Lines read like the benchmark's file", async () => {
    const utf16 = Buffer.from(`\uFEFF${PROMPTS["prompts.json"].replaceAll("\n", "\r\n")}`, "utf16le");
    for (const content of [utf16, JSON.stringify([...A, ...B]), jsonLines([...A, ...B])]) {
      const { data, problems } = await imported({ "set.json": content, "__MACOSX/._set.json": "\0" });
      expect([problems, [...heldCatalogue(data.materials).values()]]).toEqual([[], [...A, ...B]]);
    }
  });

  test("a role is read in any letter case", async () => {
    const shouted = { ...A[0], channel_roles: { ...A[0].channel_roles, V1: " IMPLICIT " } };
    const { data } = await imported(promptsFile([shouted, A[1]]));
    expect([...heldCatalogue(data.materials).values()]).toEqual(A);
  });

  test("a later file adds prompts, and changes none that has a video", async () => {
    const { data } = await imported({ ...PROMPTS, ...videos("sora/a-weak.mp4") });
    const changed = [
      promptOf("a", "weak", { template: "BODY" }),
      ...pairOf("b", { template: "BODY" }),
      ...pairOf("c"),
    ];
    const later = await imported(promptsFile(changed), data);
    expect(told(later.problems).at(-1)).toMatch(/^error: prompts\.json: "a-weak" differs from the prompt/);
    expect([...heldCatalogue(later.data.materials).values()]).toEqual([...A, ...changed.slice(1)]);
  });

  const corpus = process.env.UNDERTONE_CORPUS;
  test.skipIf(!corpus)("the benchmark's own verify, and an excerpt is told from the whole", async () => {
    const excerpt = readFileSync(path.join(corpus!, "expression", "prompts-excerpt.json"));
    const { data, problems } = await imported({ "prompts.json": excerpt });
    expect(told(problems)).toEqual(["warning: prompts.json: Its counts say 448 prompts, and it holds 4."]);
    expect(JSON.parse(data.materials["prompts.json"]!)).toEqual(JSON.parse(excerpt.toString()));
  });
});

describe("videos", () => {
  test("the generator is the folder, in one import or several, however it is spelled or sorted inside", async () => {
    const { data } = await imported({
      ...PROMPTS,
      ...videos("Sora/a-weak.mp4", "veo/videos/fear/A-weak.MOV"),
    });
    const later = await imported(videos("a-strong.mp4"), data, "sora");
    expect(later.data.items.map(({ key, metadata }) => [key, metadata.generator])).toEqual([
      ["Sora__a-weak", "Sora"],
      ["veo__a-weak", "veo"],
      ["Sora__a-strong", "Sora"],
    ]);
  });

  test("each video that cannot be placed is named", async () => {
    const long = `${"é".repeat(100)}/b-weak.mp4`;
    const paths = ["g/a-weak.mp4", "g/a-weak.webm", "g/stray.mp4", "a-weak.mp4", long];
    const { data, problems } = await imported({ ...PROMPTS, ...videos(...paths) });
    expect(data.items.map(({ key }) => key)).toEqual(["g__a-weak"]);
    expect(Object.fromEntries(problems.map(({ file, message }) => [file, message]))).toEqual({
      "g/a-weak.webm": expect.stringContaining("for the same prompt"),
      "g/stray.mp4": expect.stringContaining("No prompt has this video's name"),
      "a-weak.mp4": expect.stringContaining("generator is not known"),
      [long]: expect.stringContaining("over 200 bytes"),
    });
    expect(told((await imported(videos(...paths))).problems)).toEqual([
      expect.stringContaining("no prompts yet"),
    ]);
  });

  test("gaps are each generator's missing videos and half pairs", async () => {
    const all = [...A, ...B].map(({ prompt_id }) => `whole/${prompt_id}.mp4`);
    const { data } = await imported({ ...PROMPTS, ...videos(...all, "part/b-strong.mp4") });
    expect(gaps(data)).toEqual([
      { summary: "part lacks 3 of 4 videos.", names: ["a-weak", "a-strong", "b-weak"] },
      { summary: expect.stringContaining("part has 1 half pair"), names: ["b"] },
    ]);
  });
});

describe("ratings", () => {
  const setup = { ...PROMPTS, ...videos("g/a-weak.mp4", "mute/a-weak.mp4") };
  const line = (more: object) => lineOf("g", "a-weak", readAs("weak", "C1"), more);

  test.each([
    [{ emotion_match: "maybe" }, 'emotion_match is "maybe", and must be 0 or 1.'],
    [{ emotion_match: 0 }, 'primary_emotion_carrier: Without a match, the main carrier is "None".'],
    [{ perceived_intensity: null }, "perceived_intensity is missing. With a match it is weak or strong."],
    [
      { channels: { C1: 1, C2: 0, V1: 0, V2: 0, V3: 0, V4: 0, X1: 0, X2: 0 } },
      "channels needs 0 or 1 for A1, T1",
    ],
    [{ evidence: { C1: [{ start: 2, end: 1 }] } }, "evidence.C1.0 ends before it starts."],
    [{ prompt_id: "z" }, 'No prompt has the id "z".'],
    [{ generator: "other" }, '"other" has no video for "a-weak" in this project.'],
    [{ rater: "first" }, "Line 1 has this rater's rating of this video already"],
  ])("a line with %j is left out with its cause", async (change, cause) => {
    const { data, problems } = await imported({
      ...setup,
      "r.jsonl": jsonLines([line({ rater: "first" }), line(change)]),
    });
    expect(told(problems)).toEqual([expect.stringContaining(`error: r.jsonl, line 2: ${cause}`)]);
    expect(data.records.map(({ rater }) => rater)).toEqual(["first"]);
  });

  test("an export reads back whole, and a judge takes no person's place", async () => {
    const evidence = { C1: [{ start: 0.5, end: 2, text: "Wide eyes." }] };
    const lines = [
      line({ rater: "p1", evidence, batch: 7 }),
      lineOf("mute", "a-weak", readAs("not_match"), { rater: "m", model_labelled: true, has_audio: false }),
      line({ judge: "lab/model:7b", evidence }),
    ];
    const { data } = await imported({
      ...setup,
      "r.jsonl": jsonLines(lines),
      "Stage_2 system.md": "Be strict.",
    });
    expect(data.records.map(({ rater }) => rater)).toEqual(["p1", "m"]);

    const written = Object.fromEntries(
      writeFiles(data).map((file) => [file.path, "text" in file ? file.text : "video"]),
    );
    expect(Object.keys(written)).toEqual([
      "prompts.json",
      "stage2.txt",
      "ratings.jsonl",
      "judges/lab-model-7b.jsonl",
      "videos/g/a-weak.mp4",
      "videos/mute/a-weak.mp4",
    ]);
    expect(JSON.parse(written["ratings.jsonl"]!.split("\n")[0]!)).toMatchObject({
      ...lines[0],
      template: "FACE",
    });
    expect(await imported(written)).toEqual({ data, problems: [] });
  });
});
