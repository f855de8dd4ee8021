"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { capitalized } from "@/lib/formats/count";
import { formatTime } from "@/lib/formats/time";
import type { WorkPage, WorkRow } from "@/lib/pipeline/annotation/my-work";
import type { ProjectView } from "@/lib/pipeline/projects";
import { protocolById } from "@/lib/protocols/registry";
import { Moment } from "../history/moment";
import { Badge, type Tone } from "../ui/badge";
import { ButtonLink } from "../ui/button";
import { ShowMore } from "../ui/show-more";
import { EmptyState, ErrorNotice, Loading } from "../ui/states";

const STATES: Record<WorkRow["state"], { name: string; tone: Tone }> = {
  leased: { name: "In progress", tone: "warn" },
  submitted: { name: "Submitted", tone: "good" },
  sent_back: { name: "Sent back", tone: "bad" },
  skipped: { name: "Skipped", tone: "plain" },
  expired: { name: "Lapsed", tone: "plain" },
};

const BUILT_ON: Record<NonNullable<WorkRow["builtOn"]>, string> = {
  combined: "Others have worked on it too.",
  validated: "Someone else has begun validating its QA pairs.",
  seen: "You have since seen what raters must not.",
  authored: "You wrote it.",
};

interface RowProps {
  projectId: string;
  row: WorkRow;
  isStudy: boolean;
}

function noteOn({ row: { state, skipReason, unsuitable }, isStudy }: RowProps): string | null {
  if (state === "skipped") return skipReason;
  return unsuitable === null ? null : `${isStudy ? "Cannot be rated" : "Unsuitable"}: ${unsuitable}`;
}

function othersPart({ row: { kind, state, builtOn, action }, isStudy }: RowProps): string | null {
  const taken = isStudy ? "It is no longer open to you." : "Someone else has taken it.";
  if (state !== "submitted") return action === null ? taken : null;
  if (kind === "measure_only" && !isStudy)
    return "Someone else's work came first. Yours is kept as an opinion.";
  if (kind === "practice") return "Practice.";
  return builtOn && BUILT_ON[builtOn];
}

function Action({ projectId, row, isStudy }: RowProps): ReactNode {
  if (row.action === null) return null;
  const name = { continue: "Continue", take_back: "Take it back", reopen: isStudy ? "Correct" : "Reopen" }[
    row.action
  ];
  const query = row.action === "reopen" ? `revise=${row.itemId}&back=work` : `assignment=${row.assignmentId}`;
  return (
    <ButtonLink
      small
      variant={row.action === "continue" ? "primary" : "plain"}
      href={`/projects/${projectId}/annotate?${query}`}
    >
      {name}
    </ButtonLink>
  );
}

function Row(props: RowProps): ReactNode {
  const { row, isStudy } = props;
  const note = noteOn(props);
  const { name, tone } = STATES[row.state];
  return (
    <tr className="border-t align-baseline *:px-4 *:py-2.5">
      <th scope="row" className="text-left font-normal">
        <span className="user-text font-medium">{row.key}</span>
        {row.about && (
          <p className="mt-0.5 line-clamp-1 max-w-md text-xs wrap-anywhere text-muted" dir="auto">
            {row.about}
          </p>
        )}
        {note && <p className="user-text mt-0.5 max-w-md text-xs text-muted">{note}</p>}
      </th>
      <td>
        <Badge tone={tone}>{row.kind === "revision" && row.state === "leased" ? "Reopened" : name}</Badge>
      </td>
      <td className="text-muted">
        <Moment at={row.at} />
      </td>
      {!isStudy && <td className="tabular-nums">{row.chains}</td>}
      <td className="text-muted tabular-nums">{formatTime(row.activeMs / 1000)}</td>
      <td>
        <div className="flex items-baseline justify-end gap-3 text-right text-xs text-muted">
          {othersPart(props)}
          <Action {...props} />
        </div>
      </td>
    </tr>
  );
}

export function WorkList({ project }: { project: ProjectView }): ReactNode {
  const projectId = project.id;
  const { nouns, procedure } = protocolById(project.protocol);
  const isStudy = !procedure.isAdjudicated;
  const columns = [capitalized(nouns.item), "State", "When", ...(isStudy ? [] : ["Chains"]), "Active time"];
  const list = useInfiniteQuery({
    queryKey: projectKey(projectId, "my-work"),
    queryFn: ({ pageParam }) =>
      api<WorkPage>("GET", `/projects/${projectId}/my-work`, { query: { after: pageParam } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
  });
  const rows = list.data?.pages.flatMap((page) => page.rows);

  return (
    <>
      <ErrorNotice error={list.error} onRetry={list.refetch} />
      {list.isPending && <Loading />}
      {rows?.length === 0 && (
        <div className="card">
          <EmptyState
            icon={ListChecks}
            title="Nothing yet"
            text={`Each ${nouns.item} that you begin, skip or submit is listed here.`}
          >
            <ButtonLink variant="primary" href={`/projects/${projectId}/annotate`}>
              {isStudy ? "Rate" : "Annotate"}
            </ButtonLink>
          </EmptyState>
        </div>
      )}
      {rows && rows.length > 0 && (
        <div className="card overflow-x-auto">
          <table className="w-full text-sm">
            <thead>
              <tr className="text-left text-xs text-muted *:px-4 *:py-2.5 *:font-medium">
                {columns.map((name) => (
                  <th key={name}>{name}</th>
                ))}
                <td />
              </tr>
            </thead>
            <tbody>
              {rows.map((row) => (
                <Row key={row.itemId} projectId={projectId} row={row} isStudy={isStudy} />
              ))}
            </tbody>
          </table>
        </div>
      )}
      <ShowMore list={list} />
    </>
  );
}
