import type { Command } from "commander";
import { counted } from "@/lib/formats/count";
import { procedureOf } from "@/lib/pipeline/procedure";
import type { ProjectView } from "@/lib/pipeline/projects";
import { exportMedia } from "@/lib/pipeline/release/export-media";
import { exportPairs } from "@/lib/pipeline/release/export-pairs";
import { writeStudy } from "@/lib/pipeline/study/export";
import { ExpectedError } from "@/lib/platform/errors";
import { OPERATOR } from "@/lib/team/access";
import { dataOption } from "../data-folder";
import { parseFolder } from "../folder-argument";
import { printNote, printResult, writeData } from "../output";
import { withProgress } from "../progress";
import { projectOption, type ProjectOptions, withProject } from "../project";

interface Options extends ProjectOptions {
  media?: string;
  out?: string;
  videos?: boolean;
  profiles?: boolean;
}

async function printPairs(project: ProjectView, { media, out, videos, profiles }: Options): Promise<void> {
  if ((out ?? videos ?? profiles) !== undefined) {
    const message = `--out, --videos and --profiles are for studies. The pairs of "${project.name}" go to standard output.`;
    throw new ExpectedError("invalid", message);
  }
  const { note, chunks } = await exportPairs(OPERATOR, project.id);
  for await (const chunk of chunks) {
    if (!(await writeData(chunk))) break;
  }
  if (note) printNote(note);
  if (media !== undefined) {
    const clips = await exportMedia(OPERATOR, project.id, media);
    printNote(`Wrote ${counted(clips, "clip")} to ${media}.`);
  }
}

async function writeRecords(project: ProjectView, { media, out, videos, profiles }: Options): Promise<void> {
  if (out === undefined || media !== undefined) {
    const message = `"${project.name}" is a study, and is exported as a folder: name it with --out, and add --videos for its videos.`;
    throw new ExpectedError("invalid", message);
  }
  const files = await withProgress("Writing", (onProgress) =>
    writeStudy(OPERATOR, project.id, out, { videos, profiles, onProgress }),
  );
  printResult(`Wrote ${counted(files, "file")} to ${out}.`);
}

export function register(program: Command): void {
  program
    .command("export")
    .description("print a project's approved QA pairs as JSONL, or write a study into a folder")
    .addOption(projectOption())
    .option("--media <folder>", "also write the videos and subtitles that the pairs name into this folder")
    .option("--out <folder>", "for a study: a new or empty folder", parseFolder)
    .option("--videos", "for a study: include the videos")
    .option("--profiles", "for a study: include demographics and personality scores")
    .addOption(dataOption())
    .action((options: Options) =>
      withProject(options, (project) =>
        (procedureOf(project).isAdjudicated ? printPairs : writeRecords)(project, options),
      ),
    );
}
