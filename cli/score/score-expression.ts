import { counted } from "@/lib/formats/count";
import { readJsonLines } from "@/lib/formats/json-lines";
import { inLineOrder, type Problem } from "@/lib/formats/problem";
import { ExpectedError } from "@/lib/platform/errors";
import { type Figure, MEASURES, rangeText, tenths } from "@/lib/protocols/expression/measures";
import { bestFirst, measure, pointValues } from "@/lib/protocols/expression/metrics";
import { type Catalogue, catalogueOf } from "@/lib/protocols/expression/prompts";
import { faultOfMixing, videosOfLines } from "@/lib/protocols/expression/rated-lines";
import type { RatedVideo } from "@/lib/protocols/expression/rating";
import { readPrompts } from "@/lib/protocols/expression/read-prompts";
import { readRatings } from "@/lib/protocols/expression/read-ratings";
import { EXIT, printNote, printResult, writeData } from "../output";
import { readInputFile } from "../read-input";
import { aligned } from "./aligned";
import { reportSome } from "./report-some";

export interface ExpressionOptions {
  prompts: string;
  answers: string;
  json?: boolean;
}

type Generators = ReadonlyMap<string, readonly RatedVideo[]>;

function report(file: string, problems: readonly Problem[]): void {
  reportSome(inLineOrder(problems).map((problem) => ({ ...problem, file })));
}

async function catalogueIn(file: string): Promise<Catalogue> {
  const { prompts, problems } = await readPrompts(readJsonLines(await readInputFile(file)));
  report(file, problems);
  if (prompts.length === 0) throw new ExpectedError("invalid", `${file} has no prompt that can be read.`);
  return catalogueOf(prompts);
}

async function generatorsIn(file: string, catalogue: Catalogue): Promise<Generators> {
  const { lines, problems } = readRatings(readJsonLines(await readInputFile(file)), catalogue);
  const mixed = faultOfMixing(lines);
  if (mixed) throw new ExpectedError("invalid", `${file}: ${mixed}`);
  const generators = videosOfLines(lines, problems);
  for (const [generator, { length }] of generators) {
    const message = `${generator} is scored on ${length} of ${counted(catalogue.size, "prompt")}: the others have no rating.`;
    if (length < catalogue.size) problems.push({ severity: "warning", message });
  }
  report(file, problems);
  if (generators.size === 0) throw new ExpectedError("invalid", `${file} has no rating that can be scored.`);
  return generators;
}

function cellOf(figure: Figure): string {
  return figure.interval ? `${tenths(figure.value)} [${rangeText(figure)}]` : tenths(figure.value);
}

async function describe(generators: Generators): Promise<string[]> {
  const standings = [];
  for (const [name, videos] of generators) standings.push({ name, overall: await measure(videos) });
  const rows = standings
    .sort(bestFirst)
    .map(({ name, overall }) => [
      name,
      String(overall.emotion.n),
      ...MEASURES.map(({ key }) => cellOf(overall[key])),
    ]);
  return [
    ...aligned([["Generator", "Videos", ...MEASURES.map(({ name }) => name)], ...rows]),
    "",
    "In brackets: 95% intervals, from resampling pairs. A dash: nothing counts towards the measure.",
  ];
}

export async function scoreExpression({ prompts, answers, json }: ExpressionOptions): Promise<void> {
  const generators = await generatorsIn(answers, await catalogueIn(prompts));
  if (json) {
    const scores = Array.from(generators, ([name, videos]) => [name, pointValues(videos)] as const);
    await writeData(`${JSON.stringify({ generators: Object.fromEntries(scores) })}\n`);
  } else {
    for (const line of await describe(generators)) printResult(line);
  }
  if (process.exitCode === EXIT.problem) printNote("This score leaves out what the errors above name.");
}
