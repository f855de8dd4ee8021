import type { Command } from "commander";
import { counted } from "@/lib/formats/count";
import { exportMedia } from "@/lib/pipeline/release/export-media";
import { exportPairs } from "@/lib/pipeline/release/export-pairs";
import { OPERATOR } from "@/lib/team/access";
import { dataOption } from "../data-folder";
import { printNote, writeData } from "../output";
import { projectOption, type ProjectOptions, withProject } from "../project";

export function register(program: Command): void {
  program
    .command("export")
    .description("print a project's approved QA pairs as JSONL")
    .addOption(projectOption())
    .option("--media <folder>", "also write the videos and subtitles that the pairs name into this folder")
    .addOption(dataOption())
    .action((options: ProjectOptions & { media?: string }) =>
      withProject(options, async (project) => {
        const { note, chunks } = await exportPairs(OPERATOR, project.id);
        for await (const chunk of chunks) {
          if (!(await writeData(chunk))) break;
        }
        if (note) printNote(note);
        if (options.media !== undefined) {
          const clips = await exportMedia(OPERATOR, project.id, options.media);
          printNote(`Wrote ${counted(clips, "clip")} to ${options.media}.`);
        }
      }),
    );
}
