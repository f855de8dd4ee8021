import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Edit, Outcome } from "@/lib/protocols/edit";
import { browserShelf, leftOnShelves } from "./edit-shelf";
import { Sitting } from "./sitting";

const shelves = vi.hoisted(() => new Map<string, unknown>());
vi.mock("idb-keyval", () => ({
  createStore: () => (_mode: string, work: (store: object) => unknown) =>
    work({ put: (entry: unknown, key: string) => shelves.set(key, entry), transaction: { commit() {} } }),
  promisifyRequest: async () => undefined,
  delMany: async (keys: string[]) => keys.forEach((key) => shelves.delete(key)),
  values: async () => [...shelves.values()],
}));

const REFUSED: Outcome = { status: "refused", message: "No." };
const CONFLICT: Outcome = { status: "conflict", verdict: null, version: "theirs" };
const VERDICT = { type: "verdict", episodeId: "e", field: "f", verdict: null, basedOn: null } as const;

/** A queue of clips behind `fetch`. A clip's assignment has the clip's name as its id. */
function serve(...clips: string[]) {
  const server = {
    isDown: false,
    states: Object.fromEntries(clips.map((clip) => [clip, "free"])),
    outcomeOf: (() => ({ status: "applied" })) as (edit: Edit) => Outcome,
  };
  const { states } = server;
  const view = (id: string) => ({
    id,
    kind: "normal",
    protocol: "blueprint",
    state: states[id],
    clip: { key: id },
    answers: { annotations: [], roster: [], trackFixes: [], unsuitable: null },
    editIds: [],
    progress: { done: clips.filter((clip) => states[clip] === "submitted").length },
  });
  function take(state: string, ...from: string[]) {
    const [id] = from.flatMap((wanted) => clips.filter((clip) => states[clip] === wanted));
    if (id) states[id] = state;
    return Response.json(id ? { assignment: view(id) } : { assignment: null, why: "all_done" });
  }
  function save(id: string, edit: Edit): Outcome {
    const outcome = server.outcomeOf(edit);
    if (outcome.status === "applied" && edit.change.type === "submit") states[id] = "submitted";
    if (edit.change.type === "skip") states[id] = "skipped";
    return outcome;
  }
  vi.stubGlobal("fetch", async (url: string, { body }: { body: string }) => {
    if (server.isDown) throw new TypeError("Failed to fetch");
    const [id, action] = url.split("/").slice(4);
    if (action === "claim") return take("leased", "leased", "reserved", "free");
    if (action === "reservation") return take("reserved", "reserved", "free");
    if (action === "edits")
      return Response.json({ outcomes: JSON.parse(body).edits.map((edit: Edit) => save(id, edit)) });
    if (action === "start" && states[id] === "released")
      return Response.json({ detail: "It is taken." }, { status: 409 });
    if (action === "start") states[id] = "leased";
    return Response.json(view(id));
  });

  const sitting = new Sitting("user", "project");
  const clipsInHand = () => [sitting.state.current?.assignment.id, sitting.state.next?.assignment.id];
  const messages = () => sitting.state.reports.map(({ message }) => message);
  return { server, sitting, clipsInHand, messages };
}

const timePasses = () => vi.advanceTimersByTimeAsync(10_000);

beforeEach(() => {
  vi.useFakeTimers();
  shelves.clear();
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("the next clip shows before the server has answered, and then the one after it is fetched", async () => {
  const { server, sitting, clipsInHand } = serve("a", "b", "c");
  await sitting.open();
  const finished = sitting.finish({ type: "submit" });
  expect(clipsInHand()).toEqual(["b", undefined]);
  expect(sitting.state.current?.assignment.progress.done).toBe(1);
  await finished;
  expect(clipsInHand()).toEqual(["b", "c"]);
  expect(server.states).toEqual({ a: "submitted", b: "leased", c: "reserved" });
});

test("with the server down, two clips can be finished, and the third comes once both are in", async () => {
  const { server, sitting, clipsInHand } = serve("a", "b", "c");
  await sitting.open();
  server.isDown = true;
  void sitting.finish({ type: "submit" });
  void sitting.finish({ type: "skip", reason: "Unsure" });
  await timePasses();
  expect(clipsInHand()).toEqual([undefined, undefined]);
  expect(sitting.saving.state).toMatchObject({ waiting: 2, trouble: { status: 0 } });

  server.isDown = false;
  await timePasses();
  expect(server.states).toEqual({ a: "submitted", b: "skipped", c: "leased" });
  expect(clipsInHand()).toEqual(["c", undefined]);
  expect(sitting.saving.state).toEqual({ waiting: 0, trouble: null });
});

test("a refused submission can be gone back to, and the clip on screen then comes next", async () => {
  const { server, sitting, clipsInHand, messages } = serve("a", "b");
  await sitting.open();
  server.outcomeOf = () => REFUSED;
  await sitting.finish({ type: "submit" });
  expect(messages()).toEqual(["“a” was not handed in. No."]);
  sitting.reopen(sitting.state.reports[0]);
  expect(clipsInHand()).toEqual(["a", "b"]);

  server.outcomeOf = () => ({ status: "applied" });
  await sitting.finish({ type: "submit" });
  expect(sitting.state).toMatchObject({ reports: [], current: { assignment: { progress: { done: 1 } } } });
});

test("once the queue has brought a refused clip back, nothing offers its earlier sheet", async () => {
  const { server, sitting, clipsInHand } = serve("a", "b");
  await sitting.open();
  server.outcomeOf = () => REFUSED;
  await sitting.finish({ type: "submit" });
  await sitting.finish({ type: "skip", reason: "Unsure" });
  await sitting.open();
  expect(clipsInHand()[0]).toBe("a");
  expect(sitting.state.reports).toContainEqual({ message: "“a” was not handed in. No." });
});

test.each([
  { isTouched: false, shown: "c", told: [] },
  { isTouched: true, shown: "b", told: [expect.stringMatching(/^It is taken.*verifies nothing/)] },
])("a clip fetched ahead that was taken gives way, unless worked on: $isTouched", async (expected) => {
  const { server, sitting, clipsInHand, messages } = serve("a", "b", "c");
  await sitting.open();
  server.states.b = "released";
  const finished = sitting.finish({ type: "submit" });
  if (expected.isTouched) sitting.state.current?.sheet.change([VERDICT]);
  await finished;
  expect([clipsInHand()[0], messages()]).toEqual([expected.shown, expected.told]);
});

test.each([
  ["submitted", "b", "“a” was submitted in another tab."],
  ["expired", "a", "“a” has gone to someone else. What you submit on it is kept, but verifies nothing."],
])("catching up tells once of a clip that was %s meanwhile", async (state, shown, message) => {
  const { server, sitting, clipsInHand, messages } = serve("a", "b");
  await sitting.open();
  server.states.a = state;
  await sitting.refresh();
  await sitting.refresh();
  expect([clipsInHand()[0], messages()]).toEqual([shown, [message]]);
});

test("what an earlier visit left counts as waiting, and goes out before a clip is claimed", async () => {
  const { server, sitting, clipsInHand } = serve("a", "b");
  Object.assign(server, { isDown: true }).states.a = "leased";
  await browserShelf("user", "a").put([{ id: "1", change: { type: "submit", basedOn: [] } }]);
  void sitting.open();
  await timePasses();
  expect(sitting.saving.state).toMatchObject({ waiting: 1, trouble: { status: 0 } });
  server.isDown = false;
  await timePasses();
  expect([clipsInHand()[0], shelves.size]).toEqual(["b", 0]);
});

test("a clash from an earlier visit is kept until it is overruled or its clip is submitted", async () => {
  const { server, sitting } = serve("a", "b", "c");
  Object.assign(server.states, { b: "skipped", c: "submitted" });
  server.outcomeOf = ({ id }) => (id === "later" ? { status: "applied" } : CONFLICT);
  const other = { ...VERDICT, field: "g" };
  for (const id of ["a", "b", "c"]) await browserShelf("user", id).put([{ id, change: VERDICT }]);
  await browserShelf("user", "a").put(["overruled", "later"].map((id) => ({ id, change: other })));
  await sitting.open();
  expect(sitting.state.current?.sheet.state.clashes.map(({ id }) => id)).toEqual(["a"]);
  expect([...(await leftOnShelves("user")).values()].flat().map(({ id }) => id)).toEqual(["a", "b"]);
});
