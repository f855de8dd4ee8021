import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { decodeText } from "./text";

const cue = (text: string) => `1\n00:00:01,000 --> 00:00:02,000\n${text}\n`;

describe("decodeText", () => {
  const encodings = ["utf-8", "utf-16le", "utf-16be"];
  test.each(encodings.flatMap((encoding) => [true, false].map((addBOM) => ({ encoding, addBOM }))))(
    "reads $encoding without a warning, byte order mark: $addBOM",
    ({ encoding, addBOM }) => {
      const text = cue("Grüße, 一起走吧 🙂");
      expect(decodeText(iconv.encode(text, encoding, { addBOM }))).toEqual({ text, encoding, problems: [] });
    },
  );

  test.each([
    ["windows-1252", "It’s fine"],
    ["windows-1252", "café"],
    ["windows-1252", "“Schön”, sagte sie – größer als früher."],
    ["windows-1252", "Não há solução, é a razão do coração."],
    [
      "windows-1250",
      "Nie wiem, co się stało, ale proszę cię, żebyś już więcej tego nie robił przy dzieciach.",
    ],
    ["windows-1251", "Я не знаю, что случилось, но прошу тебя больше так не делать."],
    ["windows-1253", "Δεν ξέρω τι έγινε, αλλά σε παρακαλώ μην το ξανακάνεις. Άσε με."],
    ["shift_jis", "何があったのか分からないけど、もうしないで。"],
    ["gb18030", "我不知道发生了什么，但是请你不要再这样做了。"],
    ["gb18030", "谢谢你"],
    ["big5", "我不知道發生了什麼，但是請你不要再這樣做了。"],
    ["euc-kr", "무슨 일이 있었는지 모르겠지만 다시는 그러지 마세요."],
  ])("reads %s: %s", (encoding, line) => {
    expect(decodeText(iconv.encode(cue(line), encoding))).toMatchObject({ text: cue(line), encoding });
  });

  test("a guess from little evidence is shown with its line and how it reads", () => {
    expect(decodeText(iconv.encode(cue("café"), "windows-1252")).problems).toEqual([
      { severity: "warning", line: 3, message: expect.stringMatching(/windows-1252 is a guess.*"café"/) },
    ]);
  });

  test("one stray byte does not turn a UTF-8 file into another encoding", () => {
    const bytes = Buffer.concat([
      Buffer.from("Привет, как дела?\nok "),
      Buffer.from([0xe9]),
      Buffer.from(" ok"),
    ]);
    expect(decodeText(bytes)).toMatchObject({
      text: "Привет, как дела?\nok \uFFFD ok",
      problems: [{ severity: "warning", line: 2 }],
    });
  });

  test("every kind of line end becomes one \\n, and padding at the end goes", () => {
    expect(decodeText(Buffer.from("a\r\nb\rc\r\r\nd\n\x1a")).text).toBe("a\nb\nc\nd\n");
  });

  test("binary files are refused", () => {
    const refused = { problems: [{ severity: "error", message: "This is not a text file." }] };
    expect(decodeText(new Uint8Array(500))).toEqual(refused);
    const noise = Uint8Array.from({ length: 2000 }, (_, at) => (at * 167 + (at >> 3)) % 256);
    expect(decodeText(noise)).toEqual(refused);
  });

  test("any bytes give either text or an error", () => {
    fc.assert(
      fc.property(fc.uint8Array({ maxLength: 300 }), (bytes) => {
        const { text, problems } = decodeText(bytes);
        expect(text === undefined).toBe(problems.some((problem) => problem.severity === "error"));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
