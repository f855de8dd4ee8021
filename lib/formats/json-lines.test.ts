import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readJsonLines } from "./json-lines";

const read = (text: string) => readJsonLines(Buffer.from(text));
const valuesOf = (text: string) => read(text).lines.map(({ value }) => value);

describe("readJsonLines", () => {
  test("line numbers count blank lines, whatever the line ends", () => {
    expect(read('\uFEFF{"a":1}\r\n\r\n  {"a":2}\r{"a":3}')).toEqual({
      lines: [1, 3, 4].map((line, at) => ({ line, value: { a: at + 1 } })),
      problems: [],
    });
  });

  test("an array's elements have the lines that they start on", () => {
    const { lines } = read(JSON.stringify([{ a: 1 }, { a: 2 }], null, 2));
    expect(lines.map(({ line }) => line)).toEqual([2, 5]);
  });

  test("every layout of the same objects reads the same", () => {
    const object = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 }));
    fc.assert(
      fc.property(fc.array(object, { maxLength: 4 }), (objects) => {
        const each = (indent?: number) => objects.map((value) => JSON.stringify(value, null, indent));
        const layouts = [
          each().join("\n"),
          each().join(",\r\n"),
          each().join(""),
          each(2).join("\n"),
          each(1).join("\n").replace(/^ +/gm, ""),
          JSON.stringify(objects),
          JSON.stringify(objects, null, "\t"),
        ];
        for (const layout of layouts) {
          expect(read(layout).problems).toEqual([]);
          expect(JSON.stringify(valuesOf(layout))).toBe(JSON.stringify(objects));
        }
      }),
      { seed: 2, numRuns: 200 },
    );
  });

  test("a line cut at any point is one error, and the lines around it are kept", () => {
    const whole = JSON.stringify({ id: 'a "b" \\', list: [1, { x: null }], inner: { y: "}" } });
    for (let length = 1; length < whole.length; length++) {
      const text = `{"a":1}\n${whole.slice(0, length)}\n{"a":2}\n{"a":3}\n`;
      expect(valuesOf(text)).toEqual([{ a: 1 }, { a: 2 }, { a: 3 }]);
      expect(read(text).problems).toMatchObject([{ severity: "error", line: 2 }]);
    }
  });

  test.each([
    ["{'a': 1}", "straight double quotes"],
    ['{"a": {"b": 1}', "before its closing brace"],
    ['{"a": 1 "b": 2}', 'at `"b": 2}`'],
    ['{"a": {}}, "b": 1}', 'at `, "b": 1}`'],
    ['{"a": 1, }', "a comma comes just before"],
    ["chains, second batch", "not valid JSON"],
    [`${'{"a":'.repeat(100)}1${"}".repeat(100)}`, "nested over 64 deep"],
  ])("%s is refused with its cause", (line, cause) => {
    expect(read(`${line}\n{"ok":true}`)).toEqual({
      lines: [{ line: 2, value: { ok: true } }],
      problems: [{ severity: "error", line: 1, message: expect.stringContaining(cause) }],
    });
  });

  test("a fault in a pretty-printed object loses that object alone", () => {
    const { lines, problems } = read('[\n  {\n    "a": 1\n    "b": 2\n  },\n  {\n    "a": 3\n  }\n]');
    expect(lines).toEqual([{ line: 6, value: { a: 3 } }]);
    expect(problems).toMatchObject([{ line: 4, message: expect.stringContaining("Lines 2 to 5") }]);
  });

  test("comments, code fences and Python's NaN lose nothing, and each gets a warning", () => {
    expect(read('```jsonl\n// batch 2\n{"a": NaN, "b": "\\"NaN"}\n```')).toMatchObject({
      lines: [{ line: 3, value: { a: null, b: '"NaN' } }],
      problems: [1, 2, 3, 4].map((line) => ({ severity: "warning", line })),
    });
  });

  test("an array that is cut between two elements is flagged", () => {
    expect(read('[{"a":1},').problems).toMatchObject([{ message: expect.stringContaining("cut short") }]);
  });

  test("text of JSON's own characters never throws, and is never passed over in silence", () => {
    const unit = fc.constantFrom(...'{}[]",:\\\n 1a');
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 60 }), (text) => {
        const { lines, problems } = read(text);
        if (/[^\s,[\]]/.test(text)) expect(lines.length + problems.length).toBeGreaterThan(0);
      }),
      { seed: 3, numRuns: 2000 },
    );
  });
});
