import { counted } from "@/lib/formats/count";
import { describeAdded, describeFound } from "@/lib/formats/import-words";
import type { Problem } from "@/lib/formats/problem";
import { localFiles } from "@/lib/pipeline/intake/local-files";
import type { ProjectView } from "@/lib/pipeline/projects";
import { listFailures, type RunView } from "@/lib/pipeline/runs/runs";
import { previewNewStudy, previewStudy, type StudyPreview } from "@/lib/pipeline/study/import";
import { importStudyFolder } from "@/lib/pipeline/study/import-folder";
import { listGaps } from "@/lib/pipeline/study/overview";
import { ExpectedError } from "@/lib/platform/errors";
import type { Protocol } from "@/lib/protocols/protocol";
import { studyOf } from "@/lib/protocols/studies";
import { OPERATOR } from "@/lib/team/access";
import { withDataFolder } from "../data-folder";
import { followRun } from "../follow-run";
import { printResult, reportProblems, writeData } from "../output";
import { withProgress } from "../progress";
import { type ProjectOptions, projectOrNew } from "../project";

interface Options extends ProjectOptions {
  dryRun?: boolean;
  link?: boolean;
  json?: boolean;
}

async function conversionProblems({ id }: RunView): Promise<Problem[]> {
  const failures = await listFailures(OPERATOR, id);
  return failures.map(({ clip, cause }) => ({ severity: "error", file: clip, message: cause }));
}

async function showPreview(preview: StudyPreview, found: string, { json }: Options): Promise<void> {
  const { texts, videos, records, materials, problems } = preview;
  reportProblems(problems);
  if (json)
    await writeData(`${JSON.stringify({ items: texts + videos.length, records, materials, problems })}\n`);
  else printResult(`Found ${found}. Nothing was stored.`);
}

/** `project` is undefined where it is still to be made. Files that hold nothing make none. */
export async function importIntoStudy(
  target: string,
  protocol: Protocol,
  project: ProjectView | undefined,
  options: Options,
): Promise<void> {
  const local = await localFiles(target);
  const preview = await (project
    ? previewStudy(OPERATOR, project.id, local.files)
    : previewNewStudy(protocol, local.files));
  preview.problems.unshift(...local.problems);
  const found = describeFound(preview, protocol.nouns.item);
  if (!found) {
    reportProblems(preview.problems);
    throw new ExpectedError(
      "invalid",
      `${target} has nothing that can be imported. ${studyOf(protocol).takes}`,
    );
  }
  if (options.dryRun) return showPreview(preview, found, options);

  await withDataFolder(options, async () => {
    const { id, name } = project ?? (await projectOrNew(options.project, protocol.id));
    const { runIds, ...report } = await withProgress("Importing", (onProgress) =>
      importStudyFolder(OPERATOR, id, local, { link: options.link, onProgress }),
    );
    for (const runId of runIds) report.problems.push(...(await conversionProblems(await followRun(runId))));
    const missing = await listGaps(OPERATOR, id);
    reportProblems(report.problems);
    if (options.json) {
      await writeData(`${JSON.stringify({ project: name, ...report, missing })}\n`);
      return;
    }
    const lines = [
      describeAdded(report.items, protocol.nouns.item),
      describeAdded(report.records, "record"),
      ...(report.materials.length > 0 ? [`${counted(report.materials.length, "file")} kept`] : []),
      ...missing.map(({ summary }) => summary),
    ];
    printResult([name, ...lines].join("\n  "));
    if (missing.length > 0) printResult("`undertone status` names what is missing.");
  });
}
