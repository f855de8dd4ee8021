import type { Command } from "commander";
import { counted } from "@/lib/formats/count";
import { requireProjectByName } from "@/lib/pipeline/projects";
import { exportMedia } from "@/lib/pipeline/release/export-media";
import { exportPairs } from "@/lib/pipeline/release/export-pairs";
import { OPERATOR } from "@/lib/team/access";
import { dataOption, withDataFolder } from "../data-folder";
import { printNote, writeData } from "../output";

export function register(program: Command): void {
  program
    .command("export")
    .description("Print a project's approved QA pairs as JSON Lines.")
    .requiredOption("--project <name>", "the project")
    .option("--media <folder>", "also write the videos and subtitles that the pairs name into this folder")
    .addOption(dataOption())
    .action((options: { project: string; media?: string; data?: string }) =>
      withDataFolder(options, async () => {
        const project = await requireProjectByName(OPERATOR, options.project);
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
