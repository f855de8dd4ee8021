import { type Command, InvalidArgumentError, Option } from "commander";
import { formatBytes } from "@/lib/formats/byte-size";
import { counted } from "@/lib/formats/count";
import { compareReleases, type Difference } from "@/lib/pipeline/release/compare";
import { verifyFolder, writeRelease } from "@/lib/pipeline/release/folder";
import { createRelease } from "@/lib/pipeline/release/freeze";
import { type Counts, type ReleaseSummary, type Split, SPLITS } from "@/lib/pipeline/release/manifest";
import { newReleaseSchema } from "@/lib/pipeline/release/options";
import { previewRelease } from "@/lib/pipeline/release/plan";
import { listReleases, openRelease, releaseIdByName } from "@/lib/pipeline/release/stored-release";
import { ExpectedError } from "@/lib/platform/errors";
import { protocolById } from "@/lib/protocols/registry";
import { OPERATOR } from "@/lib/team/access";
import { dataOption } from "../data-folder";
import { parseFolder } from "../folder-argument";
import { printNote, printResult, reportProblems, writeData } from "../output";
import { withProgress } from "../progress";
import { projectOption, type ProjectOptions, withProject } from "../project";

interface CreateOptions extends ProjectOptions {
  licence?: string;
  videos?: boolean;
  profiles?: boolean;
  splits?: Record<Split, number>;
  seed?: number;
  ignoreGivenSplits?: boolean;
  keepSplitsFrom?: string;
  dryRun?: boolean;
}

type JsonOptions = ProjectOptions & { json?: boolean };

function parseShares(text: string): Record<Split, number> {
  const parts = /^(\d+(?:\.\d+)?)[/,](\d+(?:\.\d+)?)[/,](\d+(?:\.\d+)?)$/.exec(text.replaceAll(" ", ""));
  if (!parts) throw new InvalidArgumentError("Give three percentages, such as 80/10/10.");
  return { train: Number(parts[1]), validation: Number(parts[2]), test: Number(parts[3]) };
}

function parseSeed(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

async function printJson(value: object): Promise<void> {
  await writeData(`${JSON.stringify(value)}\n`);
}

function describeCounts(
  { pairs, chains, clips, annotations }: Counts & { annotations?: number },
  protocol: string,
): string {
  const { procedure, nouns } = protocolById(protocol);
  if (!procedure.isAdjudicated)
    return (
      counted(clips, nouns.item) + (annotations === undefined ? "" : `, ${counted(annotations, "record")}`)
    );
  return `${counted(pairs, "pair")}, ${counted(chains, "chain")}, ${counted(clips, "clip")}`;
}

function printContents(
  lead: string,
  protocol: string,
  { counts, splits }: { counts: Counts; splits: ReleaseSummary["splits"] },
): void {
  printResult(`${lead}: ${describeCounts(counts, protocol)}`);
  if (splits)
    for (const split of SPLITS) printResult(`  ${split}: ${describeCounts(splits.counts[split], protocol)}`);
}

function create(name: string, options: CreateOptions, command: Command): Promise<void> {
  const {
    licence,
    videos,
    profiles,
    splits: shares,
    seed,
    ignoreGivenSplits: ignoreGiven,
    keepSplitsFrom,
  } = options;
  if (!shares && (seed ?? ignoreGiven ?? keepSplitsFrom) !== undefined) {
    command.error("error: --seed, --ignore-given-splits and --keep-splits-from need --splits");
  }
  const given = newReleaseSchema.safeParse({
    name,
    licence,
    videos,
    profiles,
    splits: shares && { shares, seed, ignoreGiven },
  });
  if (!given.success) {
    command.error(
      given.error.issues.map(({ path, message }) => `error: ${String(path[0])}: ${message}`).join("\n"),
    );
  }
  const wanted = given.data;

  return withProject(options, async ({ id, protocol }) => {
    if (wanted.splits && keepSplitsFrom !== undefined) {
      wanted.splits.keepFrom = await releaseIdByName(OPERATOR, id, keepSplitsFrom);
    }
    const preview = await previewRelease(OPERATOR, id, wanted);
    for (const warning of preview.warnings) printNote(warning);
    if (preview.obstacles.length > 0) throw new ExpectedError("unfinished", preview.obstacles.join("\n"));
    if (options.dryRun) {
      printContents("It would hold", protocol, preview);
      return;
    }

    const { summary, sha256 } = await createRelease(OPERATOR, id, wanted);
    printContents(`Froze ${summary.name}`, protocol, summary);
    printResult(`SHA-256 of its manifest: ${sha256}`);
  });
}

function list(options: JsonOptions): Promise<void> {
  return withProject(options, async ({ id }) => {
    const releases = await listReleases(OPERATOR, id);
    if (options.json) return printJson(releases);
    if (releases.length === 0)
      printNote("There is no release yet. Freeze one with: undertone release create");
    for (const { summary, bytes, sha256, withdrawnAt } of releases) {
      const day = summary.created_at.slice(0, 10);
      printResult(
        [
          summary.name,
          day,
          describeCounts(summary.counts, summary.protocol.id),
          withdrawnAt ? "withdrawn" : formatBytes(bytes),
          sha256,
        ].join("\t"),
      );
    }
  });
}

function write(name: string, folder: string, options: ProjectOptions): Promise<void> {
  return withProject(options, async ({ id }) => {
    const release = await openRelease(OPERATOR, id, await releaseIdByName(OPERATOR, id, name));
    await withProgress("Writing", (show) => writeRelease(release, folder, show));
    printResult(`${folder} holds ${release.summary.name}: ${counted(release.files.length, "file")}.`);
  });
}

function printDifference(heading: string, { added, removed, changed, unchanged }: Difference): void {
  printResult(
    `${heading}: ${added.length} added, ${removed.length} removed, ${changed.length} changed, ${unchanged} the same`,
  );
  for (const id of added) printResult(`  + ${id}`);
  for (const id of removed) printResult(`  - ${id}`);
  for (const { id, fields } of changed)
    printResult(`  ~ ${id}: ${fields.map(({ path }) => path).join(", ")}`);
}

function compare(from: string, to: string, options: JsonOptions): Promise<void> {
  return withProject(options, async ({ id }) => {
    const idOf = (name: string): Promise<string> => releaseIdByName(OPERATOR, id, name);
    const comparison = await compareReleases(OPERATOR, id, await idOf(from), await idOf(to));
    if (options.json) return printJson(comparison);
    printDifference("Pairs", comparison.pairs);
    printDifference("Chains", comparison.chains);
    printDifference("Clips", comparison.clips);
  });
}

async function verify(folder: string): Promise<void> {
  const { name, sha256, files, problems } = await withProgress("Checking", (show) =>
    verifyFolder(folder, show),
  );
  reportProblems(problems);
  const faulty = problems.filter(({ severity }) => severity === "error").length;
  printResult(`${name}: ${files - faulty} of ${counted(files, "file")} match the manifest.`);
  printResult(`SHA-256 of its manifest: ${sha256}`);
}

export function register(program: Command): void {
  const release = program.command("release").description("freeze, write, compare and verify releases");
  const onProject = (name: string, description: string): Command =>
    release.command(name).description(description).addOption(projectOption()).addOption(dataOption());
  const json = new Option("--json", "print JSON");

  onProject("create", "freeze what is verified and approved now")
    .argument("<name>", "such as v1.0")
    .option("--licence <name>", "such as cc-by-4.0")
    .option("--videos", "include the videos")
    .option("--profiles", "in a study: include demographics and personality scores")
    .option("--splits <shares>", "train/validation/test in percent, such as 80/10/10", parseShares)
    .option("--seed <number>", "for the splits (default: 1)", parseSeed)
    .option("--keep-splits-from <release>", "leave that release's clips in their splits")
    .option("--ignore-given-splits", "disregard the splits in the clips' metadata")
    .option("--dry-run", "say what it would hold and leave out, and freeze nothing")
    .action(create);
  onProject("list", "list a project's releases").addOption(json).action(list);
  onProject("write", "write a release's files into a folder")
    .argument("<name>", "the release")
    .argument("<folder>", "made if need be; nothing in it is overwritten", parseFolder)
    .action(write);
  onProject("compare", "list the pairs, chains and clips that differ between two releases")
    .argument("<from>", "the earlier release")
    .argument("<to>", "the later one")
    .addOption(json)
    .action(compare);
  release
    .command("verify")
    .description("check a folder against its manifest; needs no project")
    .argument("<folder>", "an unpacked release", parseFolder)
    .action(verify);
}
