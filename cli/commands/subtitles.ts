import type { Command } from "commander";
import { counted } from "@/lib/formats/count";
import type { Cue } from "@/lib/formats/cue";
import { limitsOf } from "@/lib/formats/limits";
import { describeProblem } from "@/lib/formats/problem";
import { readSubtitles, type Subtitles } from "@/lib/formats/subtitles/read";
import { FORMAT_NAMES } from "@/lib/formats/subtitles/source";
import { formatTime } from "@/lib/formats/time";
import { config } from "@/lib/platform/config";
import { printNote, printResult, reportProblems, writeData } from "../output";
import { readInputFile } from "../read-input";
import { encodingOption, type ReadingOptions, tierOption } from "../reading-options";

interface Options extends ReadingOptions {
  json?: boolean;
}

const TIMES_WIDTH = 19;

function describeCue({ start, end, speaker, text }: Cue): string {
  const times = `${formatTime(start, 1).padStart(7)} - ${formatTime(end, 1)}`.padEnd(TIMES_WIDTH);
  const said = speaker ? `${speaker}: ${text}` : text;
  return times + said.replaceAll("\n", `\n${" ".repeat(TIMES_WIDTH)}`);
}

function printChoices({ tiers = [], otherEncodings = [] }: Subtitles): void {
  if (tiers.length > 1) printNote("Tiers, for --tier:");
  for (const { name, cueCount, isRead } of tiers.length > 1 ? tiers : []) {
    printNote(`  ${name}: ${counted(cueCount, "annotation")}${isRead ? " (read)" : ""}`);
  }
  if (otherEncodings.length > 0) printNote("If the text looks wrong, try --encoding:");
  for (const { encoding, sample } of otherEncodings) printNote(`  ${encoding.padEnd(14)}${sample}`);
}

async function run(file: string, options: Options): Promise<void> {
  const limits = limitsOf("subtitles", config.limits);
  const bytes = await readInputFile(file, limits);
  const read = readSubtitles(bytes, {
    fileName: file,
    encoding: options.encoding,
    tiers: options.tier,
    limits,
  });
  const { format, encoding, cues, problems } = read;
  if (format && options.json) {
    await writeData(
      `${JSON.stringify({ format, encoding, cues, warnings: problems.map(describeProblem) })}\n`,
    );
  } else if (format) {
    const summary = `${FORMAT_NAMES[format]}, ${encoding}, ${counted(cues.length, "cue")}.`;
    printResult([...cues.map(describeCue), summary].join("\n"));
    printChoices(read);
  }
  reportProblems(problems.map((problem) => ({ ...problem, file })));
}

export function register(program: Command): void {
  program
    .command("subtitles")
    .description("show how a subtitle file is read")
    .argument("<file>", "SRT, WebVTT, ASS, SSA, SBV, TTML, ELAN, Whisper JSON, or a table")
    .addOption(encodingOption("the file's encoding, where the guess is wrong"))
    .addOption(tierOption())
    .option("--json", "print one JSON object, with times in seconds")
    .action(run);
}
