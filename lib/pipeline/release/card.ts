import { stringify } from "yaml";
import { counted } from "@/lib/formats/count";
import type { ProtocolExchange } from "@/lib/protocols/exchange";
import type { Tally } from "../statistics/tally";
import type { AgreementRecord } from "./agreement";
import { agreementSection } from "./card-agreement";
import type { HubTable } from "./hub-tables";
import { FILES, type ReleaseSummary, SPLITS } from "./manifest";
import { markdownTable, plainText } from "./markdown";
import { describeLeftOut } from "./plan";
import type { Snapshot } from "./snapshot";

/** The Hub refuses a card whose licence it does not know, so any other is declared as `other`. */
const HUB_LICENCE =
  /^(cc0-1\.0|cc-by(-nc)?(-sa|-nd)?-4\.0|mit|apache-2\.0|odc-by|odbl|pddl|cdla-permissive-2\.0)$/;

const METHODS: Partial<Record<string, string>> = {
  single: "One annotator's answers",
  unanimous: "Several annotators, who agreed",
  adjudicated: "Settled by a lead",
  revised: "Changed after verification",
  polished: "Reworded by a model, accepted by a person",
};

export interface CardInput {
  summary: ReleaseSummary;
  snapshot: Snapshot;
  tables: readonly Pick<HubTable, "split" | "dataFiles">[];
  agreement: readonly AgreementRecord[];
  /** Blocks of Markdown. */
  variant?: readonly string[];
  about: ProtocolExchange["card"];
}

function hubLicence(licence: string | null): string {
  if (licence === null) return "unknown";
  const id = licence.toLowerCase().replaceAll(" ", "-");
  return HUB_LICENCE.test(id) ? id : "other";
}

function frontMatter({ summary, tables, about }: CardInput): string {
  const data_files = tables.map(({ split, dataFiles }) => ({ split, path: dataFiles }));
  const metadata = {
    pretty_name: `${summary.project} ${summary.name}`.replace(/[\s\p{Cc}\uFFFE\uFFFF]+/gu, " "),
    license: hubLicence(summary.licence),
    language: [new Intl.Locale(summary.answer_language).language],
    task_categories: ["video-text-to-text"],
    tags: about.tags,
    configs: [{ config_name: "default", data_files }],
  };
  // All quoted, since Python reads YAML 1.1, in which Norwegian, `no`, is false.
  const yaml = stringify(metadata, {
    defaultStringType: "QUOTE_DOUBLE",
    defaultKeyType: "PLAIN",
    lineWidth: 0,
  });
  return `---\n${yaml}---`;
}

function contents({ counts, splits, left_out }: ReleaseSummary): string[] {
  const parts = [
    ...(splits ? SPLITS.map((split) => [split, splits.counts[split]] as const) : []),
    ["all", counts] as const,
  ];
  const rows = parts.map(([name, { clips, chains, pairs }]) => [name, clips, chains, pairs]);
  const splitting = splits
    ? "Clips with the same known source video, or the same bytes, are in the same split. Those that had no split " +
      `were drawn with the seed ${splits.seed}, towards ${SPLITS.map((split) => splits.shares[split]).join("/")}% of clips.`
    : "There are no splits: `datasets` gives every pair as `test`.";
  return [
    "## Contents",
    markdownTable([["Split", "Clips", "Chains", "QA pairs"], ...rows]),
    splitting,
    ...describeLeftOut(left_out),
  ];
}

function usage({ summary, tables }: CardInput): string[] {
  const code = [
    "import json",
    "from datasets import load_dataset",
    "",
    `pairs = load_dataset("path/to/this/folder", split="${tables.at(-1)?.split ?? "test"}")`,
    'answer = json.loads(pairs["answer"][0])  # likewise known and answer_template',
  ];
  return [
    "## Use",
    ["```python", ...code, "```"].join("\n"),
    markdownTable([
      ["File", "Holds"],
      [FILES.pairs, "the approved QA pairs"],
      [FILES.chains, "the verified chains, with the origin of each field"],
      [FILES.annotations, "every annotator's own answers, under a pseudonym"],
      [FILES.clips, "each clip's source, split and SHA-256"],
      [FILES.statistics, "the figures on this page"],
      [FILES.manifest, "the SHA-256 of every file"],
    ]),
    summary.has_videos
      ? "The column `video` holds each pair's clip. Decoding it takes `torchcodec`."
      : "The videos are not included. `video` says where each belongs in this folder.",
  ];
}

function frequencies(labels: readonly string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function draftedBy({ draft }: Snapshot["chains"][number]): string {
  if (!draft) return "No draft: added by an annotator";
  if (draft.source === "file") return `Imported from ${draft.author}`;
  const prompt = draft.prompt_version === null ? "" : `, prompt ${draft.prompt_version}`;
  return `The model ${draft.author}${prompt}${draft.heard_sound === false ? ", without sound" : ""}`;
}

function making({ summary: { counts }, snapshot: { chains, annotations } }: CardInput): string[] {
  const byModels = annotations.filter(({ model_labelled }) => model_labelled).length;
  const modelLabelled =
    `**Model-labelled:** a model, not a person, gave ${counted(byModels, "annotation")}, and values in ` +
    `${counted(counts.model_labelled_chains, "chain")}. Each is marked \`model_labelled\`.`;
  return [
    "## How it was made",
    `There are ${counted(counts.annotations, "annotation")} of clips, by ${counted(counts.annotators, "annotator")}. ` +
      "Templates made the QA pairs from the verified chains, and each pair was then approved.",
    ...(byModels > 0 ? [modelLabelled] : []),
    markdownTable([["Draft", "Chains"], ...frequencies(chains.map(draftedBy))]),
    markdownTable([
      ["Verification", "Chains"],
      ...frequencies(chains.map(({ method }) => METHODS[method] ?? method)),
    ]),
  ];
}

function distribution({ title, note, labelHeading, labels, series }: Tally): string[] {
  if (labels.length === 0) return [`### ${plainText(title)}`, "Not recorded."];
  const used = series.filter(({ values }) => values.some((value) => value > 0));
  const rows = labels.map((label, row) => [label, ...used.map(({ values }) => values[row] ?? 0)]);
  return [
    `### ${plainText(title)}`,
    `${note}.`,
    markdownTable([[labelHeading, ...used.map(({ name }) => name)], ...rows]),
  ];
}

/** The README of a Hugging Face dataset. */
export function writeCard(input: CardInput): string {
  const { summary, snapshot, about } = input;
  const blocks = [
    frontMatter(input),
    `# ${plainText(summary.project)}: ${plainText(summary.name)}`,
    about.summary,
    `Frozen on ${summary.created_at.slice(0, 10)} with Undertone ${summary.undertone_version}.`,
    ...contents(summary),
    ...usage(input),
    ...making(input),
    ...(input.variant ?? []),
    ...agreementSection(
      input.agreement,
      snapshot.annotations.some(({ model_labelled }) => model_labelled),
    ),
    "## Labels",
    ...snapshot.statistics.distributions.flatMap(distribution),
    "## Licence and credit",
    summary.licence === null
      ? "The authors have stated no licence."
      : `Licence: ${plainText(summary.licence)}`,
    about.credit,
  ];
  return `${blocks.join("\n\n")}\n`;
}
