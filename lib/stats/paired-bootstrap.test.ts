import { expect, test } from "vitest";
import recorded from "@/testing/recorded/bootstrap.json";
import { holm } from "./holm";
import { pairedBootstrap } from "./paired-bootstrap";

const clusters = [...new Set(recorded.clip)].map(String);
const table = {
  clusters,
  questions: recorded.clip.map((clip, at) => ({ cluster: String(clip), group: `T${recorded.task[at]}` })),
  scores: recorded.scores,
};

/** In the order of the recording. */
function figuresOf({ systems, comparisons }: Awaited<ReturnType<typeof pairedBootstrap>>) {
  const ofTasks = systems.flatMap(({ groups }) => [groups.T0, groups.T1, groups.T2]);
  return [...systems.map(({ total }) => total), ...ofTasks, ...comparisons];
}

function near(values: number[], digits: number) {
  return values.map((value) => expect.closeTo(value, digits));
}

test("on the clips that SciPy drew, every interval is SciPy's and every Holm value statsmodels'", async () => {
  const { draws, intervals, p, holm: adjusted } = recorded.few;
  let next = 0;
  const replay = () => (Number.parseInt(draws[next++], 16) + 0.5) / clusters.length;
  const result = await pairedBootstrap(table, { resamples: draws.length / clusters.length, seed: replay });

  expect(figuresOf(result).map(({ value }) => value)).toEqual(near(recorded.values, 10));
  expect(figuresOf(result).flatMap(({ interval }) => interval)).toEqual(near(intervals.flat(), 10));
  expect(result.comparisons.map((each) => each.p)).toEqual(near(p, 12));
  expect(result.comparisons.map((each) => each.pHolm)).toEqual(near(adjusted, 12));
});

test("10,000 resamples of its own come within 0.005 of SciPy's 200,000", async () => {
  const intervals = figuresOf(await pairedBootstrap(table)).flatMap(({ interval }) => interval);
  expect(intervals).toEqual(near(recorded.many.intervals.flat(), 2));
});

test("Holm's correction is statsmodels', with ties and with values that reach 1", () => {
  expect(holm(recorded.holm.p)).toEqual(near(recorded.holm.adjusted, 12));
});

test("a system's figures do not depend on its company, and two equal systems do not differ", async () => {
  const [scores] = recorded.scores;
  const alone = await pairedBootstrap({ ...table, scores: [scores] }, { resamples: 200 });
  const twice = await pairedBootstrap({ ...table, scores: [scores, scores] }, { resamples: 200 });
  expect(twice.systems).toEqual([alone.systems[0], alone.systems[0]]);
  expect(twice.comparisons).toEqual([{ systems: [0, 1], value: 0, interval: [0, 0], p: 1, pHolm: 1 }]);
});

test("one clip gives no interval and no test", async () => {
  const one = { clusters: ["a"], questions: [{ cluster: "a", group: "T1" }], scores: [[1], [0]] };
  const { systems, comparisons } = await pairedBootstrap(one, { resamples: 50 });
  expect(systems[0].total).toEqual({ value: 1, interval: null });
  expect(comparisons).toEqual([{ systems: [0, 1], value: 1, interval: null, p: null, pHolm: null }]);
});

test.each([
  [5, null],
  [6, 2 / 100],
])("where all of %d clips favour one system, p is %s", async (length, p) => {
  const few = clusters.slice(0, length);
  const questions = few.map((cluster) => ({ cluster, group: "T1" }));
  const scores = [few.map(() => 1), few.map(() => 0)];
  const { comparisons } = await pairedBootstrap({ clusters: few, questions, scores }, { resamples: 99 });
  expect(comparisons[0].p).toBe(p);
});
