import type { Stats } from "node:fs";
import { stat } from "node:fs/promises";
import path from "node:path";
import { type Command, Option } from "commander";
import { kindOfTable } from "@/lib/formats/collection/table-kind";
import { counted } from "@/lib/formats/count";
import { kindOfFile } from "@/lib/formats/file-names";
import { describeAdded } from "@/lib/formats/import-words";
import { limitsOf } from "@/lib/formats/limits";
import type { Problem } from "@/lib/formats/problem";
import { decodeText, unlessUnicode } from "@/lib/formats/text";
import { type ChainReport, importChains } from "@/lib/pipeline/intake/chains";
import { type FolderReport, importFolder, settleConversions } from "@/lib/pipeline/intake/folder";
import {
  type FolderScan,
  scanFolder,
  scanManifest,
  scanSubtitles,
  scanVideo,
  whyUnreadable,
} from "@/lib/pipeline/intake/local-files";
import { findProjectByName, type ProjectView, requireProtocol } from "@/lib/pipeline/projects";
import { config } from "@/lib/platform/config";
import { ExpectedError } from "@/lib/platform/errors";
import { PROTOCOLS } from "@/lib/protocols/registry";
import { OPERATOR } from "@/lib/team/access";
import { dataFolderOf, dataOption, hasDatabase, withDataFolder } from "../data-folder";
import { showChainsDryRun, showDryRun } from "../dry-run";
import { followRun } from "../follow-run";
import { EXIT, printNote, printResult, reportProblems, writeData } from "../output";
import { startProgress } from "../progress";
import { projectOption, type ProjectOptions, projectOrNew, withProject } from "../project";
import { readInputFile } from "../read-input";
import { encodingOption, type ReadingOptions, tierOption } from "../reading-options";
import { importIntoStudy } from "../study/import";

interface Options extends ProjectOptions, ReadingOptions {
  protocol?: string;
  dryRun?: boolean;
  link?: boolean;
  json?: boolean;
}

/** What `--json` prints. */
type Result = { project: string; problems: Problem[] } & (
  | (Pick<FolderReport, "clips" | "subtitles"> & { chainFiles: string[] })
  | { chains: Omit<ChainReport, "problems"> }
);

const MOST_HINTS = 3;

/** So that a suggested command can be pasted into a shell. */
function quoted(word: string): string {
  return /^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function suggest(words: string, { project, data }: Options): string {
  return `undertone ${words} --project ${quoted(project)}${data ? ` --data ${quoted(data)}` : ""}`;
}

async function print(options: Options, result: Result, lines: string[]): Promise<void> {
  reportProblems(result.problems);
  if (options.json) await writeData(`${JSON.stringify(result)}\n`);
  else printResult([result.project, ...lines].join("\n"));
}

async function storeAndConvert(
  projectId: string,
  scan: FolderScan,
  { link, encoding, tier }: Options,
): Promise<FolderReport> {
  const progress = startProgress();
  const show = (done: number): void => progress.show({ verb: "Importing", done, total: scan.clips.length });
  if (scan.clips.length > 0) show(0);
  const report = await importFolder(OPERATOR, projectId, scan, {
    link,
    encoding,
    tiers: tier,
    onProgress: ({ done }) => show(done),
  }).finally(() => progress.close());
  if (report.converting.length > 0) {
    printNote(`Converting ${counted(report.converting.length, "clip")} for browsers.`);
  }
  for (const runId of report.runIds) await followRun(runId);
  return settleConversions(OPERATOR, projectId, report);
}

/** How to import the tables of a folder that were left alone. */
function hintsOf({ folder, chainFiles, otherTables }: FolderScan, options: Options): string[] {
  const hints = (names: string[], say: (file: string) => string): string[] =>
    names
      .slice(0, MOST_HINTS)
      .map((name) => path.join(folder, name))
      .map((file) => `${say(file)}: ${suggest(`import ${quoted(file)}`, options)}`);
  return [
    ...hints(chainFiles, (file) => `${file} holds chains. Import it by name`),
    ...hints(otherTables, (file) => `${file} was passed over. If it is a manifest, import it by name`),
  ];
}

async function importClips(target: string, scan: FolderScan, options: Options): Promise<void> {
  const chainFiles = scan.chainFiles.map((file) => path.join(scan.folder, file));
  const hints = hintsOf(scan, options);
  if (scan.clips.length + scan.looseSubtitles.length === 0) {
    reportProblems(scan.problems);
    const cause = scan.manifests.length > 0 ? "gives no clip that can be imported" : "has no videos in it";
    throw new ExpectedError("invalid", [`${target} ${cause}.`, ...hints].join("\n"));
  }
  if (options.dryRun) return showDryRun(scan, options, hints);

  const store = async (project: ProjectView): Promise<void> => {
    const { clips, subtitles, problems } = await storeAndConvert(project.id, scan, options);
    const stored = clips.added + clips.unchanged + subtitles.added + subtitles.unchanged;
    if (stored === 0) process.exitCode = EXIT.problem;
    const next = `Next: draft chains with a model (${suggest("draft", options)}), or open the clips to annotators on the project's page.`;
    await print(options, { project: project.name, clips, subtitles, chainFiles, problems }, [
      `  ${describeAdded(clips, "clip", { failed: clips.failed })}`,
      `  ${describeAdded(subtitles, "subtitle track")}`,
      ...hints,
      ...(stored > 0 ? [next] : []),
    ]);
  };
  if (scan.clips.length === 0)
    await withProject(options, store, "Import the videos first, then their subtitles.");
  else await withDataFolder(options, async () => store(await projectOrNew(options.project)));
}

async function importChainFile(fileName: string, given: Uint8Array, options: Options): Promise<void> {
  const encoding = unlessUnicode(given, options.encoding);
  const text = encoding && decodeText(given, encoding).text;
  const bytes = text ? Buffer.from(text) : given;
  if (options.dryRun) return showChainsDryRun({ fileName, bytes }, options);
  const store = async (project: ProjectView): Promise<void> => {
    const { problems, ...chains } = await importChains(OPERATOR, project.id, { fileName, bytes });
    await print(options, { project: project.name, chains, problems }, [
      `  ${describeAdded(chains, "chain", { "in place of an earlier version": chains.replaced })}`,
      ...(chains.added + chains.unchanged > 0 ? ["Next: verify them in the browser (undertone serve)."] : []),
    ]);
  };
  // A new project would have no clips for the chains to be about.
  await withProject(options, store, "Import the videos first, then their chains.");
}

async function importToAdjudicate(target: string, found: Stats, options: Options): Promise<void> {
  if (found.isDirectory()) return importClips(target, await scanFolder(target, options.encoding), options);
  const kind = kindOfFile(target);
  if (kind === "video") return importClips(target, await scanVideo(target), options);
  if (kind === "subtitles") return importClips(target, await scanSubtitles(target), options);

  const bytes = await readInputFile(target, limitsOf("manifest", config.limits));
  switch (kindOfTable(bytes, target)) {
    case "chains":
      return importChainFile(target, bytes, options);
    case "subtitles":
      return importClips(target, await scanSubtitles(target), options);
    case "manifest": {
      // A pipe has no folder, so its paths start from here.
      const place = found.isFile() ? target : path.basename(target);
      return importClips(target, await scanManifest(place, bytes, options.encoding), options);
    }
  }
}

async function run(target: string, options: Options): Promise<void> {
  const found = await stat(target).catch((error: unknown) => {
    throw new ExpectedError("not_found", `${target}: ${whyUnreadable(error)}`);
  });
  async function importInto(project?: ProjectView): Promise<void> {
    const protocol = requireProtocol(options.protocol ?? project?.protocol);
    if (project && project.protocol !== protocol.id) {
      const message = `"${project.name}" has the ${project.protocol} protocol, not ${protocol.id}. Name another project.`;
      throw new ExpectedError("conflict", message);
    }
    if (protocol.procedure.isAdjudicated) return importToAdjudicate(target, found, options);
    return importIntoStudy(target, protocol, project, options);
  }
  if (!hasDatabase(dataFolderOf(options))) return importInto();
  return withDataFolder(options, async () => importInto(await findProjectByName(OPERATOR, options.project)));
}

export function register(program: Command): void {
  program
    .command("import")
    .description("import videos with their subtitles, chains that were drafted elsewhere, or a study's files")
    .argument("<path>", "a folder, one video, one subtitle file, a manifest, or a file of chains")
    .addOption(projectOption("the project, which is made if it is new"))
    .addOption(
      new Option("--protocol <name>", "of a new project (default: blueprint)").choices([...PROTOCOLS.keys()]),
    )
    .option("--dry-run", "show what would be imported and what is wrong, and store nothing")
    .option(
      "--link",
      "leave the videos where they are, and do not copy them (a bucket gets copies all the same)",
    )
    .addOption(encodingOption("the encoding of the files that are not Unicode"))
    .addOption(tierOption())
    .option("--json", "print one JSON object")
    .addOption(dataOption())
    .action(run);
}
