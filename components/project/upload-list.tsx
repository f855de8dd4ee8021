import { Captions, Film, ListTree } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Upload } from "@/lib/client/uploads";
import { counted } from "@/lib/formats/count";
import { describeProblem } from "@/lib/formats/problem";
import { Badge } from "../ui/badge";
import { ProgressBar } from "../ui/progress-bar";

const ICONS = { videos: Film, subtitles: Captions, chains: ListTree };
const MOST_PROBLEMS_SHOWN = 200;

function Result({ upload: { kind, state, share, report, path } }: { upload: Upload }): ReactNode {
  if (state === "waiting") return <span className="text-xs text-muted">Waiting</span>;
  if (state === "sending") {
    return (
      <span className="w-28">
        <ProgressBar label={path} done={Math.round(share * 100)} total={100} />
      </span>
    );
  }
  if (!report) return <Badge tone="bad">Not imported</Badge>;
  if (report.added > 0)
    return (
      <Badge tone="good">{kind === "chains" ? `${counted(report.added, "chain")} added` : "Added"}</Badge>
    );
  return report.unchanged > 0 ? <Badge>Already here</Badge> : <Badge tone="warn">Nothing added</Badge>;
}

const Row = memo(function Row({ upload }: { upload: Upload }): ReactNode {
  const Icon = ICONS[upload.kind];
  const problems = upload.report?.problems ?? [];
  return (
    <li className={`py-2 pr-4 ${upload.video ? "pl-10" : "pl-4"}`}>
      <div className="flex items-center gap-2">
        <Icon aria-hidden className="size-4 shrink-0 text-muted" />
        <span className="user-text flex-1">{upload.path}</span>
        <Result upload={upload} />
      </div>
      <ul className="user-text max-h-60 overflow-y-auto pl-6 text-xs">
        {upload.failure && <li className="text-bad">{upload.failure}</li>}
        {problems.slice(0, MOST_PROBLEMS_SHOWN).map((problem, index) => (
          <li key={index} className={problem.severity === "error" ? "text-bad" : "text-warn"}>
            {describeProblem({ ...problem, file: undefined })}
          </li>
        ))}
        {problems.length > MOST_PROBLEMS_SHOWN && (
          <li className="text-muted">
            And {problems.length - MOST_PROBLEMS_SHOWN} more, which `undertone import` lists.
          </li>
        )}
      </ul>
    </li>
  );
});

export function UploadList({ uploads }: { uploads: readonly Upload[] }): ReactNode {
  return (
    <ul aria-label="Files" className="divide-y border-t text-sm">
      {uploads.map((upload) => (
        <Row key={upload.path} upload={upload} />
      ))}
    </ul>
  );
}
