import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Answers } from "@/lib/protocols/answers";
import type { Edit, Outcome } from "@/lib/protocols/edit";
import type { Verdict } from "@/lib/protocols/verdict";
import { AnswerSheet } from "./answer-sheet";
import { ApiError } from "./api";
import type { Intent } from "./undo";

const ANSWERS: Answers = {
  annotations: [
    {
      id: "e",
      key: "c1",
      draft: { a: "x", b: "y" },
      verdicts: {},
      versions: {},
      evidence: {},
      rejection: null,
      anchorPlayed: false,
    },
  ],
  roster: [],
  trackFixes: [],
  unsuitable: null,
};
const APPLIED: Outcome = { status: "applied" };
const verdict = (field: string, given: Verdict | null): Intent => ({
  type: "verdict",
  episodeId: "e",
  field,
  verdict: given,
});

function sheetOn(answer: (edit: Edit) => Outcome) {
  const received: Edit[] = [];
  const shelved = new Set<string>();
  const send = async (edits: readonly Edit[]) => {
    const outcomes = edits.map(answer);
    received.push(...edits);
    return outcomes;
  };
  const sheet = new AnswerSheet({ answers: ANSWERS, editIds: [] }, send, {
    put: async (edits) => edits.forEach(({ id }) => shelved.add(id)),
    remove: async (edits) => edits.forEach(({ id }) => shelved.delete(id)),
  });
  return { sheet, received, shelved, verdicts: () => sheet.state.answers.annotations[0].verdicts };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test.each([0, 401, 404, 429, 503])(
  "edits that meet status %i show at once, are kept, and go out in order later",
  async (status) => {
    let down = true;
    const { sheet, received, shelved, verdicts } = sheetOn(() => {
      if (down) throw new ApiError(status, "Not now");
      return APPLIED;
    });
    sheet.change([verdict("a", { kind: "accepted" })]);
    sheet.change([verdict("a", { kind: "rejected" })]);
    expect(verdicts()).toEqual({ a: { kind: "rejected" } });
    await vi.advanceTimersByTimeAsync(20_000);
    expect(shelved.size).toBe(2);
    expect(sheet.outbox.state.trouble?.status).toBe(status);

    down = false;
    await vi.runAllTimersAsync();
    expect(received.map(({ change }) => change)).toMatchObject([
      { verdict: { kind: "accepted" }, basedOn: null },
      { verdict: { kind: "rejected" }, basedOn: received[0].id },
    ]);
    expect(shelved.size).toBe(0);
    expect(sheet.outbox.state).toEqual({ waiting: [], trouble: null });
  },
);

test("an edit that the server cannot read holds up no other", async () => {
  const { sheet, received } = sheetOn(({ change }) => {
    if (change.type === "addPerson") throw new ApiError(400, "label: This cannot be empty.");
    return APPLIED;
  });
  sheet.change([{ type: "addPerson", label: "" }, verdict("a", { kind: "accepted" })]);
  await sheet.outbox.flush();
  expect(received.map(({ change }) => change.type)).toEqual(["verdict"]);
  expect(sheet.state.refusal).toBe("label: This cannot be empty.");
});

test("undo and redo take a whole step, and are saved like any edit", async () => {
  const { sheet, received, verdicts } = sheetOn(() => APPLIED);
  sheet.change([verdict("a", { kind: "accepted" })]);
  sheet.change([verdict("a", { kind: "rejected" }), verdict("b", { kind: "corrected", value: "z" })]);
  sheet.undo();
  expect(verdicts()).toEqual({ a: { kind: "accepted" } });
  sheet.redo();
  expect(verdicts()).toEqual({ a: { kind: "rejected" }, b: { kind: "corrected", value: "z" } });
  await sheet.outbox.flush();
  expect(received).toHaveLength(7);
});

test("a conflict shows the stored verdict and keeps the last one given here", async () => {
  const theirs: Outcome = { status: "conflict", verdict: { kind: "rejected" }, version: "theirs" };
  const { sheet, received, shelved, verdicts } = sheetOn(({ change }) =>
    "basedOn" in change && change.basedOn === "theirs" ? APPLIED : theirs,
  );
  sheet.change([verdict("a", { kind: "accepted" })]);
  sheet.change([verdict("a", { kind: "corrected", value: "mine" })]);
  await sheet.outbox.flush();
  expect(verdicts()).toEqual({ a: { kind: "rejected" } });
  expect(sheet.state.clashes).toMatchObject([{ change: { field: "a", verdict: { value: "mine" } } }]);
  expect([...shelved]).toEqual([sheet.state.clashes[0].id]);

  sheet.change([verdict("a", sheet.state.clashes[0].change.verdict)]);
  await sheet.outbox.flush();
  expect(received.at(-1)?.change).toMatchObject({ basedOn: "theirs" });
  expect(sheet.state.clashes).toEqual([]);
  expect(shelved.size).toBe(0);
});

test("a verdict that follows a conflict in one request, and is applied, is what the sheet holds", async () => {
  const { sheet, received } = sheetOn(({ change }) =>
    change.type === "verdict" && change.verdict?.kind === "accepted"
      ? { status: "conflict", verdict: { kind: "rejected" }, version: "theirs" }
      : APPLIED,
  );
  sheet.change([verdict("a", { kind: "accepted" }), verdict("a", { kind: "rejected" })]);
  await sheet.outbox.flush();
  expect(sheet.state.answers.annotations[0].versions).toEqual({ a: received[1].id });
  expect(sheet.state.clashes).toEqual([]);
});
