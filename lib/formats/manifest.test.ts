import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readManifest } from "./manifest";
import { findManifestFiles } from "./manifest-files";

const read = (text: string) => readManifest(Buffer.from(text));
const corpus = process.env.UNDERTONE_CORPUS;

test("a spreadsheet's rows keep their ids, times and other columns", () => {
  const header = "Clip ID;Video;Subtitles;Start;End;SOURCE;Scene type;Relationship;Split;Year";
  expect(
    read(`Films\n${header}\n007;v\\a.mp4;a.en.srt | a.de.srt;1,5;1:00;film;home;family;test;1940`),
  ).toEqual({
    rows: [
      {
        line: 3,
        id: "007",
        video: "v/a.mp4",
        subtitles: ["a.en.srt", "a.de.srt"],
        start: 1.5,
        end: 60,
        metadata: { source: "film", scene: "home", relationship: "family", split: "test", Year: "1940" },
      },
    ],
    problems: [],
  });
});

test.each([
  [
    '{"file_name": "train/-a.mp4", "tags": ["x"]}',
    { id: "-a", video: "train/-a.mp4", metadata: { tags: ["x"] } },
  ],
  ['{"-a": 534.18}', { id: "-a", video: undefined, start: 534.18, end: 594.18 }],
  ['{"-a": {"split": "val"}}', { id: "-a", metadata: { split: "val" } }],
  ['{"subsets": {"car": {"val": ["-a"]}}}', { id: "-a", metadata: { subset: "car", split: "val" } }],
  ['{"file_name": "a.mp4", "fps": 25}', { id: "a", metadata: { fps: 25 } }],
  ['{"id": 7}', { id: "7", start: undefined }],
  ["clip\n-a.mp4", { id: "-a", video: "-a.mp4" }],
])("%s is one clip", (text, row) => {
  expect(read(text)).toMatchObject({ rows: [row], problems: [] });
});

test("a faulty row is left out alone, with its line and cause", () => {
  const { rows, problems } = read("id,start,end\na,,\nA,,\n,1,2\nb,5,5\nc,-1,\nd,soon,\n#NAME?,,\ne,0,1");
  expect(rows.map(({ id }) => id)).toEqual(["a", "e"]);
  const causes = [
    "used on line 2",
    "neither an id",
    "not after the start",
    "before zero",
    "not a time",
    "spreadsheet",
  ];
  expect(problems).toMatchObject(
    causes.map((cause, at) => ({ line: at + 3, message: expect.stringContaining(cause) })),
  );
  expect(read("title,year\nA,1").problems[0]?.message).toContain('needs a column named "id"');
  expect(read("id,video\n").problems[0]?.message).toContain("lists no clips");
});

test("rows find their files among those given, and no others", () => {
  const paths = [
    "set/v/A.mp4",
    "set/t/a.en.vtt",
    "set/x.de.srt",
    "set/007.mp4",
    "set/1/b.mp4",
    "set/2/b.mp4",
  ];
  const lines = [
    "id,video,subtitles",
    "a,,",
    "moved,D:\\data\\set\\v\\a.mp4,./x.de.srt",
    "b2,2/b.mp4,gone.srt",
  ];
  lines.push("b,,", "7,,", "out,../../private/c.mp4,", "web,https://example.org/a.mp4,");
  const { clips, problems } = findManifestFiles(read(lines.join("\n")).rows, "set/manifest.csv", paths);
  expect(clips).toMatchObject([
    { key: "a", video: "set/v/A.mp4", subtitles: [{ path: "set/t/a.en.vtt", language: "en" }] },
    { key: "moved", video: "set/v/A.mp4", subtitles: [{ path: "set/x.de.srt", language: "de" }] },
    { key: "b2", video: "set/2/b.mp4", subtitles: [] },
  ]);
  const causes = ["gone.srt", "set/1/b.mp4 or set/2/b.mp4", "dropped its zeros", "not among", "an address"];
  expect(problems).toMatchObject(
    causes.map((cause, at) => ({ line: at + 4, message: expect.stringContaining(cause) })),
  );
});

test.skipIf(!corpus)(
  "Social-IQ 2.0's trims.json gives a minute of each video (needs UNDERTONE_CORPUS)",
  () => {
    const { rows, problems } = readManifest(
      readFileSync(path.join(corpus!, "manifests/social-iq2/trims.json")),
    );
    expect({ count: rows.length, problems }).toEqual({ count: 16, problems: [] });
    expect(rows[1]).toMatchObject({ id: "-hnBHBN8p5A", start: 534.18, end: 594.18 });
  },
);
