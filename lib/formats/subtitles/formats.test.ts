import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { cutCues, misalignmentOf } from "./align";
import { readSubtitles, type SubtitleOptions } from "./read";

const read = (text: string, options?: SubtitleOptions) => readSubtitles(Buffer.from(text), options);
const spoken = (text: string, options?: SubtitleOptions) =>
  read(text, options).cues.map(({ start, end, speaker = "", text }) => `${start}-${end} ${speaker}:${text}`);
const messagesOf = (text: string) =>
  read(text)
    .problems.map(({ line, message }) => `${line} ${message}`)
    .join("\n");

const ttml = (body: string, attributes = "") => `<tt ${attributes}>\n<body>\n${body}</body></tt>`;
const ass = (...events: string[]) =>
  ["[Script Info]", "[Events]", "Format: Layer, Start, End, Actor, Text", ...events].join("\n");
const aligned = (id: string, from: number, to: number, text: string) =>
  `<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="${id}" TIME_SLOT_REF1="t${from}" TIME_SLOT_REF2="t${to}"><ANNOTATION_VALUE>${text}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>\n`;
const elan = (tiers: string) => `<?xml version="1.0"?>\n<ANNOTATION_DOCUMENT><TIME_ORDER>
  ${[1000, 2500, 3000, 4000].map((time, at) => `<TIME_SLOT TIME_SLOT_ID="t${at}" TIME_VALUE="${time}"/>`).join("")}
  <TIME_SLOT TIME_SLOT_ID="t9"/></TIME_ORDER>${tiers}</ANNOTATION_DOCUMENT>`;

const [FIRST, SECOND] = ["<i>Tea</i> &amp; cake, Zoë?", "&lt;b&gt;Yes"];
const SEGMENTS = [
  { start: 1, end: 2.5, speaker: "Ann", text: ` ${FIRST}` },
  { start: 3, end: 4, speaker: "Ann", text: SECOND },
];
const SAMPLES = [
  [
    "srt",
    `1\n00:00:01,000 --> 00:00:02,500\n<v Ann>${FIRST}\n\n2\n00:00:03,000 --> 00:00:04,000\n<v Ann>${SECOND}`,
  ],
  ["vtt", `WEBVTT\n\n00:01.000 --> 00:02.500\n<v Ann>${FIRST}\n\n00:03.000 --> 00:04.000\n<v Ann>${SECOND}`],
  ["sbv", `0:00:01.000,0:00:02.500\n<v Ann>${FIRST}\n\n0:00:03.000,0:00:04.000\n<v Ann>${SECOND}`],
  [
    "ass",
    ass(`Dialogue: 0,0:00:01.00,0:00:02.50,Ann,${FIRST}`, `Dialogue: 0,0:00:03.00,0:00:04.00,Ann,${SECOND}`),
  ],
  [
    "ttml",
    ttml(
      `<div ttm:agent="Ann"><p begin="1s" end="2.5s">${FIRST}</p><p begin="3s" dur="1s">${SECOND}</p></div>`,
    ),
  ],
  [
    "eaf",
    elan(
      `<TIER TIER_ID="A" PARTICIPANT="Ann">${aligned("a", 0, 1, FIRST)}${aligned("b", 2, 3, SECOND)}</TIER>`,
    ),
  ],
  ["whisper", JSON.stringify({ text: "", segments: SEGMENTS }, null, 1)],
  ["table", JSON.stringify(SEGMENTS)],
  ["table", `Dinner\nSpeaker;Start (s);End;Text\nAnn;1;2,5;"${FIRST}"\nAnn;0:03;0:04;"${SECOND}"`],
  ["table", `start_ms,duration_ms,speaker,text\n1000,1500,Ann,"${FIRST}"\n3000,1000,Ann,${SECOND}`],
] as const;

describe.each(SAMPLES)("%s (%#)", (format, text) => {
  test("gives the same cues, whatever the file's name, encoding and line ends", () => {
    const windows = iconv.encode(text.replaceAll("\n", "\r\n"), "utf-16le", { addBOM: true });
    for (const bytes of [Buffer.from(text), windows]) {
      expect(readSubtitles(bytes, { fileName: "wrong.csv" })).toMatchObject({
        format,
        cues: [
          { start: 1, end: 2.5, speaker: "Ann", text: "Tea & cake, Zoë?" },
          { start: 3, end: 4, speaker: "Ann", text: "<b>Yes" },
        ],
        problems: [],
      });
    }
  });

  test("when damaged, ends in sound cues or an error, and loses no cue in silence", () => {
    const insert = fc.constantFrom("", "\n", ...'<>{}[]",:;&-.9\\\0', "1e999", "null", "<p>", "__proto__");
    const edit = fc.tuple(fc.nat(text.length), fc.nat(4), insert);
    fc.assert(
      fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
        const damaged = edits.reduce<string>(
          (held, [at, cut, added]) => held.slice(0, at) + added + held.slice(at + cut),
          text,
        );
        const { format: found, cues, problems } = read(damaged);
        expect(cues.every((cue) => cue.start >= 0 && cue.end >= cue.start && cue.text !== "")).toBe(true);
        if (!found) expect(problems.some(({ severity }) => severity === "error")).toBe(true);
        const kept = cues.map((cue) => `${cue.speaker} ${cue.text}`).join();
        if (problems.length === 0 && edits.length === 1 && damaged.includes(SECOND))
          expect(kept).toContain("Yes");
      }),
      { seed: 7, numRuns: 100 },
    );
  });
});

test("ASS: styles, drawings, comments and layers are not speech, and each loss is reported", () => {
  const line = (text: string) => `Dialogue: 0,0:00:01.00,0:00:02.00,,${text}`;
  const text = ass(
    line("{\\i1}One,{note}\\htwo\\Nthree"),
    line("{\\blur2}One, two\\nthree"),
    line("{\\p1}m 0 0 l 1 1{\\p0}"),
    "Comment: 0,0:00:01.00,0:00:02.00,,Draft",
    "Dialogue: 0,soon,0:00:02.00,,Lost",
  );
  expect(spoken(text)).toEqual(["1-2 :One, two\nthree"]);
  expect(messagesOf(text)).toMatch(/^5 .*layers.*\n6 .*no text.*\n7 .*comment.*\n8 .*"Lost"/);
});

test("TTML: times nest, and count in ticks and frames; spans can be cues", () => {
  const body = `<div begin="10s"><p begin="500t" end="00:00:01:05">A &
    B<br/>1 < 2</p>
    <p><span begin="2s" end="3s">C</span> <span begin="3s" end="4s">D</span></p></div>
    <div begin="1m" timeContainer="seq"><p dur="2s">E</p><p dur="500ms">F</p></div>
    <div><p>Untimed</p></div>`;
  const text = ttml(body, 'ttp:tickRate="1000" ttp:frameRate="25"');
  expect(spoken(text)).toEqual(["10.5-11.2 :A & B\n1 < 2", "12-13 :C", "13-14 :D", "60-62 :E", "62-62.5 :F"]);
  expect(messagesOf(text)).toBe('7 There are no times, so the cue "Untimed" is left out.');
  const head = '<head><ttm:agent xml:id="a"><ttm:name>Ann</ttm:name></ttm:agent></head>';
  expect(spoken(`<tt>${head}<body><p begin="1s" end="2s" ttm:agent="a">Hi</p></body></tt>`)).toEqual([
    "1-2 Ann:Hi",
  ]);
});

test("ELAN: one tier by default, others by name, with their parents' times", () => {
  const gloss =
    '<REF_ANNOTATION ANNOTATION_ID="g" ANNOTATION_REF="a"><ANNOTATION_VALUE>Hallo</ANNOTATION_VALUE></REF_ANNOTATION>';
  const text = elan(`<TIER TIER_ID="default"/>
    <TIER TIER_ID="Ann" PARTICIPANT="P1">${aligned("a", 0, 1, "Hello")}</TIER>
    <TIER TIER_ID="Bo">${aligned("b", 2, 9, "Good")}${aligned("c", 9, 3, "day")}</TIER>
    <TIER TIER_ID="German" PARENT_REF="Ann"><ANNOTATION>${gloss}</ANNOTATION></TIER>`);
  expect(spoken(text)).toEqual(["1-2.5 P1:Hello"]);
  expect(messagesOf(text)).toContain('only "Ann" is read. The others are "Bo", "German"');
  expect(spoken(text, { tiers: ["german"] })).toEqual(["1-2.5 :Hallo"]);
  expect(spoken(text, { tiers: ["Bo", "Ann"] })).toEqual(["1-2.5 P1:Hello", "3-3.5 Bo:Good", "3.5-4 Bo:day"]);
  expect(read(text, { tiers: ["Cy"] })).toMatchObject({
    tiers: [0, 1, 2, 1].map((cueCount) => ({ cueCount })),
    problems: [{ severity: "error", message: expect.stringContaining('No tier is named "Cy"') }],
  });
});

test.each([
  { segments: [{ text: "Hi", words: [{ word: "1" }, { word: "Hi", start: 1, end: 2 }] }] },
  { transcription: [{ timestamps: { from: "00:00:01,000", to: "00:00:02,000" }, text: " Hi" }] },
  { text: "Hi", chunks: [{ timestamp: [1, 2], text: " Hi" }] },
  { items: [{ start: 1, duration: 1, text: "Hi" }] },
])("other speech recognisers' JSON: %j", (transcript) => {
  expect(spoken(JSON.stringify(transcript))).toEqual(["1-2 :Hi"]);
});

test("Whisper's TSV is in milliseconds, and a warning says so", () => {
  const text = 'start\tend\ttext\n0\t2500\t"Hi," he said\n2500\t4000\tBye';
  expect(spoken(text)).toEqual(['0-2.5 :"Hi," he said', "2.5-4 :Bye"]);
  expect(messagesOf(text)).toContain("milliseconds");
});

test("rolling captions that became SRT give each line once, but a repeated line stays", () => {
  const srt = (...texts: string[]) =>
    texts.map((text, at) => `00:00:0${at},000 --> 00:00:0${at + 1},000\n${text}\n`).join("\n");
  expect(spoken(srt("a", "a", "a\nb", "b", "b\nb", "b\nc"))).toEqual([
    "0-1 :a",
    "2-3 :b",
    "4-5 :b",
    "5-6 :c",
  ]);
  expect(spoken(srt("No.", "No.", "No.", "No.\nStop."))).toHaveLength(4);
});

test("a doubtful encoding comes with others to choose from, and a choice silences the warning", () => {
  const bytes = iconv.encode("00:00:01,000 --> 00:00:02,000\nDěkuji", "windows-1250");
  const guessed = readSubtitles(bytes);
  expect(guessed.problems).toMatchObject([{ message: expect.stringContaining("encoding") }]);
  expect(guessed.otherEncodings).toContainEqual({ encoding: "windows-1250", sample: "Děkuji" });
  expect(readSubtitles(bytes, { encoding: "windows-1250" })).toMatchObject({
    cues: [{ text: "Děkuji" }],
    problems: [],
  });
});

test("a file or a cue over its limit is refused with the limit", () => {
  expect(readSubtitles(new Uint8Array(20 * 1024 * 1024 + 1)).problems[0]?.message).toContain("20 MB");
  const text = `00:01.000 --> 00:02.000\n${"a".repeat(20_001)}\n\n00:03.000 --> 00:04.000\nKept`;
  expect(spoken(text)).toEqual(["3-4 :Kept"]);
  expect(messagesOf(text)).toContain("over the limit of 20,000");
});

test("cues are cut to a stretch of video and timed from its start", () => {
  const cues = [0, 9, 12, 19, 20].map((start) => ({
    start: start + 0.1,
    end: start + 2.1,
    text: `${start}`,
  }));
  expect(cutCues(cues, { start: 10.1, end: 20.1 })).toEqual([
    { start: 0, end: 1, text: "9" },
    { start: 2, end: 4, text: "12" },
    { start: 9, end: 10, text: "19" },
  ]);
  expect(cutCues(cues, {})).toEqual(cues);
  expect(misalignmentOf(cues, 16)).toBeUndefined();
  expect(misalignmentOf(cues, 10)?.message).toContain("starts at 0:20, but the video ends at 0:10");
});
