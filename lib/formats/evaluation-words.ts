import { counted } from "./count";

// The page and the command describe an evaluation in the same words.

interface Answers {
  method: string;
  questions: number;
  answered: number;
  unparsed: number;
}

interface Ratings {
  judge: { name: string } | null;
  ratings: number;
  ratingsShort: number;
}

export function describeAnswers({ method, questions, answered, unparsed }: Answers): string {
  const open = (questions - answered).toLocaleString("en");
  const parts = [
    `${answered.toLocaleString("en")} of ${counted(questions, "question")} answered`,
    unparsed > 0 && `${unparsed.toLocaleString("en")} unparsed and scored zero`,
    answered < questions &&
      (method === "uploaded" ? `${open} missing and scored zero` : `${open} still open`),
  ];
  return `${parts.filter(Boolean).join("; ")}.`;
}

export function describeRatings({ judge, ratings, ratingsShort }: Ratings): string {
  if (!judge) return "No judge yet, so only the label fields can be scored.";
  const lacking = ratingsShort > 0 ? `; ${ratingsShort.toLocaleString("en")} still missing` : "";
  return `${counted(ratings, "rating")} from ${judge.name}${lacking}.`;
}
