import type { z } from "zod";
import { ExpectedError } from "@/lib/platform/errors";
import type { FieldScore } from "@/lib/protocols/scoring";
import { textSchema } from "@/lib/protocols/text-schema";
import { accountIdOf, type Actor } from "@/lib/team/access";
import { type BenchmarkClipView, type QaLine, readClip, readLines } from "../evaluation/benchmarks";
import { type AnswerDetail, answersTo, type EvaluationView } from "../evaluation/results";
import { noteSighting } from "../sightings";
import { type Board, openBoard } from "./board";
import { BASELINE, countsSilenceAsZero, isRatedBy, majorityAnswerer, ratingsUnder } from "./entrants";
import { chooseJudge, type JudgeChoice, judgeQuerySchema } from "./judges";
import { setupOf } from "./setup-words";

export const pairQuerySchema = judgeQuerySchema.extend({ id: textSchema(1000).describe("The pair's id.") });

export interface GivenAnswer {
  id: string;
  name: string;
  setup: string;
  /** `missing` scores zero; `unanswered` has no score. */
  state: "parsed" | "unparsed" | "missing" | "unanswered";
  /** From 0 to 1. */
  score: number | null;
  fields: (FieldScore & { label: string; ratings: AnswerDetail["ratings"] })[];
  /** As it came. */
  text: string | null;
  note: string | null;
  calls: AnswerDetail["calls"];
}

export interface PairDetail {
  judge: JudgeChoice;
  line: QaLine;
  clip: BenchmarkClipView;
  /** The best first. */
  answers: GivenAnswer[];
}

interface Context {
  board: Board;
  line: QaLine;
  judgeKey: string;
}

function labelled(
  { board }: Context,
  fields: FieldScore[],
  ratings: AnswerDetail["ratings"],
): GivenAnswer["fields"] {
  return fields.map((scored) => ({
    ...scored,
    label: board.scoring.fields.find(({ key }) => key === scored.field)?.label ?? scored.field,
    ratings: ratings.filter(({ field }) => field === scored.field),
  }));
}

function answerOf(
  context: Context,
  evaluation: EvaluationView,
  given: AnswerDetail | undefined,
): GivenAnswer {
  const { board, line, judgeKey } = context;
  const { id, name } = evaluation;
  const { text = null, note = null, calls = [] } = given ?? {};
  const shown = { id, name, setup: setupOf(evaluation), text, note, calls };
  if (!given && !countsSilenceAsZero(evaluation))
    return { ...shown, state: "unanswered", score: null, fields: [] };

  const answer = board.scoring.readAnswer(line, given?.text);
  const ratings = given && isRatedBy(evaluation, judgeKey) ? given.ratings : [];
  const { score } = board.scoring.scoreItem(line, answer, ratingsUnder(judgeKey, evaluation, ratings));
  // With no judge too, the texts are there to be read.
  const { fields } = board.scoring.scoreItem(line, answer, ratings);
  if (answer) return { ...shown, state: "parsed", score, fields: labelled(context, fields, ratings) };
  return { ...shown, state: given ? "unparsed" : "missing", score, fields: [] };
}

async function baselineAnswer(context: Context): Promise<GivenAnswer> {
  const { board, line, judgeKey } = context;
  const answer = (await majorityAnswerer(board))(line);
  const { score, fields } = board.scoring.scoreItem(line, answer, ratingsUnder(judgeKey, null));
  const labels = fields.filter(({ kind }) => kind !== "text");
  const rest = { setup: setupOf(null), text: null, note: null, calls: [] };
  return { ...BASELINE, ...rest, state: "parsed", score, fields: labelled(context, labels, []) };
}

export async function getScoredPair(
  actor: Actor,
  projectId: string,
  benchmarkId: string,
  query: z.infer<typeof pairQuerySchema>,
): Promise<PairDetail> {
  const board = await openBoard(actor, projectId, benchmarkId);
  const judge = chooseJudge(board.evaluations, query.judge);
  const [line] = await readLines(board.benchmark.id, { id: query.id });
  if (!line) throw new ExpectedError("not_found", "This benchmark has no such pair.");
  const clip = await readClip(board.benchmark, line.clip);
  const userId = accountIdOf(actor);
  if (clip.itemId && userId) await noteSighting(clip.itemId, userId);

  const context = { board, line, judgeKey: judge.key };
  const given = new Map((await answersTo(board.benchmark, line.id)).map((each) => [each.evaluationId, each]));
  const answers = board.evaluations
    .filter(({ sample }) => sample?.includes(line.id) ?? true)
    .map((evaluation) => answerOf(context, evaluation, given.get(evaluation.id)));
  answers.push(await baselineAnswer(context));
  return { judge, line, clip, answers: answers.sort((a, b) => (b.score ?? -1) - (a.score ?? -1)) };
}
