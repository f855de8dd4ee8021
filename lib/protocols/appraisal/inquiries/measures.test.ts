import { expect, test } from "vitest";
import type { Values } from "../../field";
import type { InquiryResult } from "../../inquiry";
import type { StudyData } from "../../study";
import { sensitivityOf } from "./sensitivity";
import { stepsReport } from "./step-scores";
import { subjectivityReport } from "./subjectivity";

/* Every figure here is worked out on paper. */

const REQUEST = { query: {}, giveWay: () => undefined };
const near = (value: number) => expect.closeTo(value, 12);

/** By narrative and rater. A null is a reply that could not be read. */
function studyOf(
  people: Record<string, Record<string, Values>>,
  inquiry: Pick<InquiryResult, "kind"> & Partial<InquiryResult>,
  replies: Record<string, Record<string, string | string[] | null>>,
): StudyData {
  const rest = { evidence: {}, extras: {}, modelLabelled: true, flags: [] };
  const records = Object.entries(people).flatMap(([item, raters]) =>
    Object.entries(raters).map(([rater, values]) => ({
      item,
      rater,
      isAuthor: rater === "author",
      values,
      ...rest,
    })),
  );
  const answers = Object.entries(replies).map(([item, sheet]) => [
    item,
    Object.fromEntries(
      Object.entries(sheet).map(([key, value]) => [key, value === null ? { unread: "?" } : { value }]),
    ),
  ]);
  const inquiries = [{ id: "i", model: "m", options: {}, answers: Object.fromEntries(answers), ...inquiry }];
  return { settings: { answerLanguage: "en", switchedOn: [] }, materials: {}, items: [], records, inquiries };
}

test("an unreadable level counts as 0, and observers are scored on the model's narratives alone", async () => {
  const level = (positive_level: string) => ({ positive_level });
  const data = studyOf(
    {
      a: { author: level("6"), ann: level("6"), bo: level("0") },
      b: { author: level("3") },
      unasked: { author: level("6"), ann: level("5") },
    },
    { kind: "steps" },
    { a: level("6"), b: { positive_level: null } },
  );
  const rowsAmong = async (among: string) => {
    const report = await stepsReport(data, { ...REQUEST, query: { among, task: "positive-level" } });
    return report?.rows.map(({ name, narratives, missing, scores }) => [
      name,
      narratives,
      missing?.count,
      scores["positive-level"]?.rmse?.value,
    ]);
  };
  // The errors, as shares of the scale, are 0 on a, ½ on b and 1 on the unasked; the observers' on a are 0 and 1.
  expect(await rowsAmong("answered")).toEqual([["m", 2, 1, near(Math.sqrt(0.25 / 2))]]);
  expect(await rowsAmong("all")).toEqual([["m", 3, 2, near(Math.sqrt(1.25 / 3))]]);
  expect(await rowsAmong("observed")).toEqual([
    ["m", 1, 0, 0],
    ["Observers", 1, undefined, near(Math.sqrt(1 / 2))],
  ]);
  expect(await rowsAmong("some")).toBeUndefined();
});

test("what a model was given is not scored", async () => {
  const data = studyOf(
    { a: { author: {} } },
    { kind: "context", options: { given: "both" } },
    { a: { positive_labels: [] } },
  );
  const [{ scores, missing }] = (await stepsReport(data, REQUEST))!.rows;
  expect(Object.keys(scores)).toEqual([
    "positive-level",
    "negative-level",
    "positive-labels",
    "negative-labels",
  ]);
  expect(missing).toEqual({ count: 3, of: 4 });
});

test("what a given changes is taken on the narratives that the model also answered from the story alone", async () => {
  const level = (positive_level: string) => ({ positive_level });
  const people = { a: { author: level("6") }, b: { author: level("6") }, c: { author: level("6") } };
  const alone = studyOf(people, { kind: "steps", id: "alone" }, { a: level("3"), b: level("3") });
  const given = { kind: "context", options: { given: "ratings" } };
  const helped = studyOf(people, given, { b: level("5"), c: level("0") });
  const other = studyOf(people, { ...given, id: "other", model: "other" }, { b: level("6") });
  const inquiries = [alone, helped, other].flatMap((each) => each.inquiries);
  const { rows } = (await stepsReport({ ...alone, inquiries }, REQUEST))!;
  // On b alone, the error falls from ½ to ⅙.
  expect(rows.map(({ changes }) => changes["positive-level"]?.rmse?.value)).toEqual([
    undefined,
    near(-1 / 3),
    undefined,
  ]);
});

test("sensitivity correlates the model's shift with the observers' mean less the author", () => {
  const said = (rating: string, ...groups: string[]) => ({
    "control.general": rating,
    ...(groups.length > 0 && { positive_labels: groups }),
  });
  const answered = (field: string, ...[own, ann, bo]: (string | string[] | null)[]) => ({
    [field]: own,
    [`${field}/control/ann`]: ann,
    [`${field}/control/bo`]: bo,
  });
  const data = studyOf(
    {
      a: { author: said("3", "joy"), ann: said("1"), bo: said("3"), late: said("5", "joy") },
      b: { author: said("3"), ann: said("2"), bo: said("4") },
      c: { author: said("1"), ann: said("5", "joy"), bo: said("5") },
      d: { author: said("1"), ann: said("2"), bo: said("2") },
    },
    { kind: "sensitivity" },
    {
      a: { ...answered("control.general", "4", "4", "4"), ...answered("positive_labels", ["joy"], [], []) },
      b: { ...answered("control.general", "2", "2", null), ...answered("positive_labels", [], [], ["calm"]) },
      c: { ...answered("control.general", "1", "3", "5"), ...answered("positive_labels", [], [], ["joy"]) },
      d: answered("control.general", null, "5", "5"),
    },
  );
  const { shifts, means, unread } = sensitivityOf(data, data.inquiries[0]);
  const of = (name: string) =>
    shifts.find(({ dimension, field, group }) => dimension === "control" && (group ?? field) === name);
  // The model shifts by 0, 0, 3 and people by −1, 0, 4: r = 9 / √(6 × 14). The ranks are 1½, 1½, 3 and 1, 2, 3.
  const rating = { pearson: near(9 / Math.sqrt(84)), spearman: near(Math.sqrt(3) / 2) };
  expect(of("control.general")).toMatchObject({ narratives: 3, ...rating });
  // Both shift by −1, 0, ½. On calm, people never do.
  expect(of("joy")).toMatchObject({ pearson: near(1), spearman: near(1) });
  expect(of("calm")).toMatchObject({ narratives: 3, pearson: null });
  expect({ unread, ...means }).toMatchObject({ unread: 2, ratings: rating, levels: { pearson: null } });
});

test("subjectivity compares samples with observers rating by rating, and ranks spreads within a narrative", async () => {
  const FIELDS = ["control.general", "control.select", "control.vicarious"];
  const rated = (points: string) => Object.fromEntries(FIELDS.map((field, at) => [field, points[at]]));
  const sampled = (...samples: string[]) =>
    Object.fromEntries(
      samples.flatMap((points, n) =>
        FIELDS.map((field, at) => [`${field}/${n + 1}`, points[at] === "?" ? null : points[at]]),
      ),
    );
  const data = studyOf(
    {
      a: { author: rated("555"), ann: rated("123"), bo: rated("543") },
      b: { ann: rated("111"), bo: rated("311") },
    },
    { kind: "subjectivity", options: { samples: 2, temperature: 1 } },
    { a: sampled("213", "453"), b: sampled("21?", "?1?") },
  );
  // The distances are 1, 1, 0 on a and 1, 0 on b. On a the variances are 1, 4, 0 against 4, 1, 0; on b the model's are all 0.
  expect(await subjectivityReport(data, REQUEST)).toMatchObject([
    {
      ...{ narratives: 2, replies: 12, unread: 3, ranked: 1 },
      ...{ distance: { value: near(3 / 5) }, spearman: { value: near(0.5) } },
      ...{ modelVariance: near(5 / 5), observersVariance: near(6 / 5) },
    },
  ]);
});
