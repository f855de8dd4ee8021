import { labelOf, type Values } from "@/lib/protocols/field";
import type { InquiryResult } from "@/lib/protocols/inquiry";
import type { Json } from "@/lib/protocols/protocol";
import type { StudyData, StudyFile } from "@/lib/protocols/study";
import { asText } from "@/lib/protocols/value";
import { folderOfModel } from "../files/kept";
import { INQUIRIES_FOLDER, NARRATIVE_KEY } from "../files/layout";
import { type Task, TASK_FIELDS } from "../scoring/tasks";
import { DIMENSIONS, RATINGS } from "../vocabulary";
import type { Wording } from "../wording";
import { givenOf } from "./givens";
import { OPTIONS, takesGroups } from "./questions";
import { valueAt, valuesOf } from "./replies";
import { answeredBy } from "./subjects";

/** `gpt-5-story-3fa94c`. The end of its id tells two of one model apart, and stays when another is removed. */
function nameInExport(inquiry: InquiryResult): string {
  const model = (inquiry.model.toLowerCase().match(/[a-z\d]+/g) ?? ["model"]).join("-").slice(0, 60);
  return `${model}-${givenOf(inquiry)?.id ?? inquiry.kind}-${inquiry.id.slice(-6)}`;
}

/** The benchmark's shape. What could not be read is left out, which its scorer counts as missing. */
function predictionOf(task: Task, values: Values, wording: Wording | undefined): Json | undefined {
  const options = OPTIONS[task](wording);
  const pointAt = (key: string): Json | undefined => {
    const id = asText(values[key]);
    return id && { score: Number(id), label: labelOf(options, id) };
  };
  const objectOf = (entries: [string, Json | undefined][]): Json =>
    Object.fromEntries(entries.filter((entry): entry is [string, Json] => entry[1] !== undefined));
  if (task === "appraisals") return objectOf(RATINGS.map(({ key, name }) => [name, pointAt(key)]));
  if (task === "core-appraisals") {
    const answers = DIMENSIONS.map((key) => [key, asText(values[key])] as const);
    return objectOf(answers.map(([key, answer]) => [key, answer && { answer }]));
  }
  const [field = ""] = TASK_FIELDS[task];
  const groups = values[field];
  if (!takesGroups(task)) return pointAt(field);
  return Array.isArray(groups) ? { labels: groups.map((id) => labelOf(options, id)) } : undefined;
}

function predictionFiles(
  { records, settings }: StudyData,
  inquiry: InquiryResult,
  tasks: readonly Task[],
): StudyFile[] {
  const folder = folderOfModel(nameInExport(inquiry));
  return answeredBy(inquiry, records).flatMap(({ key, answers }) => {
    const values = valuesOf(answers);
    return tasks.flatMap((task) => {
      const prediction = predictionOf(task, values, settings.wording);
      return prediction === undefined
        ? []
        : { path: `${folder}${task}/${key}.json`, text: `${JSON.stringify(prediction, null, 2)}\n` };
    });
  });
}

/** A line a reply, under its question's key. */
function answersFile({ records }: StudyData, inquiry: InquiryResult): StudyFile[] {
  const lines = answeredBy(inquiry, records).flatMap(({ key, answers }) =>
    Object.keys(answers)
      .sort()
      .map(
        (question) =>
          `${JSON.stringify({ [NARRATIVE_KEY]: key, question, value: valueAt(answers, question) ?? null })}\n`,
      ),
  );
  return lines.length === 0
    ? []
    : [{ path: `${INQUIRIES_FOLDER}/${nameInExport(inquiry)}.jsonl`, text: lines.join("") }];
}

export function inquiryFiles(data: StudyData): StudyFile[] {
  return data.inquiries.flatMap((inquiry) => {
    const given = givenOf(inquiry);
    return given ? predictionFiles(data, inquiry, given.tasks) : answersFile(data, inquiry);
  });
}
