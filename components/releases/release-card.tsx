import { Download, GitCompareArrows } from "lucide-react";
import type { ReactNode } from "react";
import { apiUrl } from "@/lib/client/api";
import { formatBytes } from "@/lib/formats/byte-size";
import { counted } from "@/lib/formats/count";
import type { ReleaseView } from "@/lib/pipeline/release/stored-release";
import { protocolById } from "@/lib/protocols/registry";
import { Moment } from "../history/moment";
import { Badge } from "../ui/badge";
import { Button, buttonClass } from "../ui/button";
import { CountsTable } from "./counts-table";

const IN_EVERY_RELEASE = ["README.md", "manifest.json"];
const SINGLE_FILES = ["qa.jsonl", "chains.jsonl", "annotations.jsonl", ...IN_EVERY_RELEASE];

interface Props {
  projectId: string;
  release: ReleaseView;
  onCompare?: () => void;
}

export function WithdrawnCard({
  release: { id, summary },
  at,
}: {
  release: ReleaseView;
  at: string;
}): ReactNode {
  return (
    <section aria-labelledby={id} className="card flex flex-col gap-1 p-5">
      <header className="flex flex-wrap items-center gap-2">
        <h2 id={id} className="user-text text-lg font-semibold tracking-tight">
          {summary.name}
        </h2>
        <Badge tone="bad">Withdrawn</Badge>
      </header>
      <p className="text-sm text-muted">
        It held the data of someone who was erased on <Moment at={at} />, and its files are gone. Ask whoever
        has a copy to delete it, and freeze a new release.
      </p>
    </section>
  );
}

export function ReleaseCard({
  projectId,
  release: { id, summary, bytes, sha256 },
  onCompare,
}: Props): ReactNode {
  const address = `/projects/${projectId}/releases/${id}`;
  const { counts, splits, licence } = summary;
  const { procedure, nouns } = protocolById(summary.protocol.id);
  const { model_labelled_annotations: modelRecords = 0 } = counts;
  const frozen = new Date(summary.created_at).toLocaleString("en", {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <section aria-labelledby={id} className="card flex flex-col gap-3 p-5">
      <header className="flex flex-wrap items-center gap-2">
        <h2 id={id} className="user-text text-lg font-semibold tracking-tight">
          {summary.name}
        </h2>
        {procedure.medium === "video" && (
          <Badge>{summary.has_videos ? "With videos" : "Without videos"}</Badge>
        )}
        {summary.variant && <Badge tone="accent">Variant {summary.variant.version}</Badge>}
        {summary.has_profiles && <Badge tone="warn">With demographics</Badge>}
        {modelRecords > 0 && <Badge tone="warn">{counted(modelRecords, "model-labelled record")}</Badge>}
        {counts.model_labelled_chains > 0 && (
          <Badge tone="warn">{counted(counts.model_labelled_chains, "model-labelled chain")}</Badge>
        )}
        <span className="grow" />
        {onCompare && (
          <Button onClick={onCompare}>
            <GitCompareArrows aria-hidden />
            Compare
          </Button>
        )}
        <a href={apiUrl(`${address}/archive`)} download className={buttonClass({})}>
          <Download aria-hidden />
          Download ZIP ({formatBytes(bytes)})
        </a>
      </header>
      <div className="grid items-start gap-x-10 gap-y-3 md:grid-cols-[2fr_3fr]">
        {procedure.isAdjudicated ? (
          <CountsTable counts={counts} splits={splits} />
        ) : (
          <p className="pt-1 text-sm">
            {counted(counts.clips, nouns.item)}, with {counted(counts.annotations, "record")} by{" "}
            {counted(counts.annotators, "rater")}
          </p>
        )}
        <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5 pt-1 text-sm wrap-anywhere [&_dt]:text-muted">
          <dt>Frozen</dt>
          <dd>{splits ? `${frozen}, split with the seed ${splits.seed}` : frozen}</dd>
          <dt>Licence</dt>
          <dd>{licence ?? "None stated"}</dd>
          <dt>Files</dt>
          <dd className="flex flex-wrap gap-x-3 gap-y-1.5">
            {(procedure.isAdjudicated ? SINGLE_FILES : IN_EVERY_RELEASE).map((path) => (
              <a key={path} href={apiUrl(`${address}/file`, { path })} download className="link">
                {path}
              </a>
            ))}
          </dd>
          <dt>Manifest SHA-256</dt>
          <dd className="self-center font-mono text-xs select-all">{sha256}</dd>
        </dl>
      </div>
    </section>
  );
}
