import type { InquiryQuestion, InquirySubject } from "@/lib/protocols/inquiry";
import { TASKS } from "../scoring/tasks";
import { DIMENSIONS, RATINGS } from "../vocabulary";
import { AFTER_REASONING, EMOTION_TASKS } from "./givens";
import { questionsOn } from "./questions";
import { valuesOf } from "./replies";
import { reasoningOn } from "./situation";
import { ratersOf } from "./subjects";

export function stepQuestions(subject: InquirySubject): InquiryQuestion[] {
  return ratersOf(subject.records).author ? questionsOn(subject, TASKS) : [];
}

/** The reasoning is asked as in `stepQuestions`, so stored replies serve both. */
function withOwnReasoning(subject: InquirySubject): InquiryQuestion[] {
  const first = questionsOn(subject, ["core-appraisals"]);
  if (first.some(({ key }) => subject.answers[key] === undefined)) return first;
  return [...first, ...questionsOn(subject, AFTER_REASONING, { reasoning: valuesOf(subject.answers) })];
}

/** None where the author did not give what the model is to be given. */
export function contextQuestions(subject: InquirySubject): InquiryQuestion[] {
  const values = ratersOf(subject.records).author?.values;
  if (!values) return [];
  const hasReasoning = DIMENSIONS.some((dimension) => reasoningOn(values, dimension));
  const hasRatings = RATINGS.some(({ key }) => values[key] !== undefined);
  switch (subject.options.given) {
    case "reasoning":
      return hasReasoning ? questionsOn(subject, AFTER_REASONING, { reasoning: values }) : [];
    case "ratings":
      return hasRatings ? questionsOn(subject, EMOTION_TASKS, { ratings: values }) : [];
    case "both":
      return hasReasoning && hasRatings
        ? questionsOn(subject, EMOTION_TASKS, { reasoning: values, ratings: values })
        : [];
    default:
      return withOwnReasoning(subject);
  }
}
