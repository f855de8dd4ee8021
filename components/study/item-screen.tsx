"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { StudyItemDetail } from "@/lib/pipeline/study/item-detail";
import { protocolById } from "@/lib/protocols/registry";
import { Section } from "../shell/section";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { ErrorNotice, Loaded } from "../ui/states";
import { RecordTable } from "./record-table";
import { STUDY_SCREENS } from "./study-screens";

interface Props {
  project: ProjectView;
  item: StudyItemDetail;
}

function Content({ project, item }: Props): ReactNode {
  const facts = Object.entries(item.metadata);
  return (
    <section aria-label="Content" className="card flex flex-col gap-3 p-5">
      <h2 className="user-text font-semibold">{item.key}</h2>
      {item.text !== null && (
        <p dir="auto" className="user-text max-w-3xl leading-relaxed">
          {item.text}
        </p>
      )}
      {item.videoUrl && !STUDY_SCREENS[project.protocol]?.playsItem && (
        <video
          src={item.videoUrl}
          controls
          loop
          playsInline
          className="aspect-video w-full max-w-xl rounded-lg bg-black"
        />
      )}
      {item.failure && <Notice tone="bad">{item.failure}</Notice>}
      {facts.length > 0 && (
        <details className="text-sm">
          <summary className="text-muted">Metadata</summary>
          <dl className="mt-2 grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 [&_dt]:text-muted">
            {facts.flatMap(([name, value]) => [
              <dt key={name} className="user-text">
                {name}
              </dt>,
              <dd key={`${name} value`} className="user-text">
                {typeof value === "string" ? value : JSON.stringify(value)}
              </dd>,
            ])}
          </dl>
        </details>
      )}
    </section>
  );
}

function NotOpen({ project, item }: Props): ReactNode {
  const queries = useQueryClient();
  const { rater } = protocolById(project.protocol).nouns;
  const open = useMutation({
    mutationFn: () => api("POST", `/projects/${project.id}/open`, { body: { itemIds: [item.id] } }),
    onSuccess: () => queries.invalidateQueries({ queryKey: projectKey(project.id) }),
  });
  const button = (
    <Button small busy={open.isPending} onClick={() => open.mutate()}>
      Open it
    </Button>
  );
  return (
    <>
      <Notice actions={button}>This is not open to {rater}s yet.</Notice>
      <ErrorNotice error={open.error} />
    </>
  );
}

function Item({ project, item }: Props): ReactNode {
  const ItemReport = STUDY_SCREENS[project.protocol]?.ItemReport;
  return (
    <>
      <Content project={project} item={item} />
      {!item.isOpen && !item.failure && <NotOpen project={project} item={item} />}
      {item.declined.map(({ who, how, reason }, index) => (
        <Notice key={index} tone="warn">
          <bdi>{who}</bdi> {how === "skipped" ? "skipped it" : "found that it cannot be answered on"}:{" "}
          <bdi>{reason}</bdi>
        </Notice>
      ))}
      {ItemReport && <ItemReport project={project} itemId={item.id} />}
      <Section title="Records" intro={item.records.length === 0 ? "Nobody has answered yet." : undefined}>
        {item.records.length > 0 && <RecordTable project={project} records={item.records} />}
      </Section>
    </>
  );
}

export function StudyItemScreen({ project, itemId }: { project: ProjectView; itemId: string }): ReactNode {
  const query = useQuery({
    queryKey: projectKey(project.id, "study item", itemId),
    queryFn: () => api<StudyItemDetail>("GET", `/projects/${project.id}/study/items/${itemId}`),
  });
  return <Loaded query={query}>{(item) => <Item project={project} item={item} />}</Loaded>;
}
