import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Edit, Outcome } from "@/lib/protocols/edit";
import { AnswerSheet } from "./answer-sheet";
import { ApiError } from "./api";
import { FormSheet } from "./form-sheet";

const EMPTY = { id: "e", key: "e", draft: null, rejection: null, anchorPlayed: false };
let kept: Map<string, string>;

function openForm(line = { isDown: false }) {
  const received: unknown[] = [];
  async function send(edits: readonly Edit[]): Promise<Outcome[]> {
    if (line.isDown) throw new ApiError(0, "No answer");
    received.push(...edits.map(({ change }) => change.type === "verdict" && change.verdict));
    return edits.map(() => ({ status: "applied" }));
  }
  const annotations = [{ ...EMPTY, verdicts: {}, versions: {}, evidence: {} }];
  const answers = { annotations, roster: [], trackFixes: [], unsuitable: null };
  const sheet = new AnswerSheet({ answers, editIds: [] }, send, {
    put: async () => {},
    remove: async () => {},
  });
  return { form: new FormSheet("a", sheet), received };
}

beforeEach(() => {
  vi.useFakeTimers();
  kept = new Map();
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => kept.get(key) ?? null,
    setItem: (key: string, value: string) => kept.set(key, value),
    removeItem: (key: string) => kept.delete(key),
  });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("text is saved while someone types, and their box keeps its last space", async () => {
  const { form, received } = openForm();
  for (const text of ["I", "I w", "I was "]) form.type("why", text);
  await vi.advanceTimersByTimeAsync(1600);
  expect(received).toEqual([{ kind: "added", value: "I was" }]);
  expect(form.textOf("why")).toBe("I was ");

  form.type("why", "  ");
  expect(form.values).toEqual({});
  form.leaveText();
  await vi.advanceTimersByTimeAsync(100);
  expect(received.at(-1)).toBeNull();
});

test("what a closed tab left half typed is saved by the next", async () => {
  openForm().form.type("why", "Half a sen");
  vi.clearAllTimers();
  const { form, received } = openForm();
  form.recover(["why", "how"]);
  await vi.advanceTimersByTimeAsync(100);
  expect(received).toEqual([{ kind: "added", value: "Half a sen" }]);
});

test("the browser keeps text until the server has it, and no longer", async () => {
  const line = { isDown: true };
  const { form } = openForm(line);
  form.type("why", "Private");
  await vi.advanceTimersByTimeAsync(5000);
  expect([...kept.values()]).toEqual(['"Private"']);
  line.isDown = false;
  await vi.advanceTimersByTimeAsync(5000);
  expect(kept.size).toBe(0);
});

test("taking the last tick away does not say none", () => {
  const { form } = openForm();
  form.answer("felt", ["joy"]);
  form.answer("felt", undefined);
  expect(form.none).toEqual(new Set());
  form.sayNone("felt");
  expect(form.none).toEqual(new Set(["felt"]));
  form.answer("felt", ["calm"]);
  expect([form.none, form.values]).toEqual([new Set(), { felt: ["calm"] }]);
});
