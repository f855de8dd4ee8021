"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Users } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { AgreementReport } from "@/lib/pipeline/agreement/agreement";
import { ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { EmptyState, Loaded, Loading } from "../ui/states";
import { LabelTable, OverlapTable, TextTable } from "./field-tables";
import { agreementPath, type Place, queryOf } from "./filter";
import { FilterBar } from "./filter-bar";
import { JudgePanel } from "./judge-panel";
import { useTerms } from "./terms";

/** With fewer, a bootstrap's intervals are too narrow. */
const ENOUGH_CLIPS = 30;

type Props = Place & { isAdmin: boolean };

function NothingToCompare({ projectId, filter }: Place): ReactNode {
  const { item, isAdjudicated } = useTerms();
  const isFiltered = Object.keys(queryOf(filter)).length > 0;
  return (
    <div className="card">
      {isFiltered ? (
        <EmptyState
          icon={Users}
          title="Nothing to compare"
          text={`Under this filter, no ${item} has two people's answers.`}
        >
          <ButtonLink href={agreementPath(projectId, {})}>Show all</ButtonLink>
        </EmptyState>
      ) : (
        <EmptyState
          icon={Users}
          title={`No ${item} has two people's answers yet`}
          text={
            isAdjudicated
              ? "Have two people annotate a share of the clips, or ask for a second opinion on a sample."
              : `Ask for two or more people on each ${item}.`
          }
        >
          <ButtonLink variant="primary" href={`/projects/${projectId}${isAdjudicated ? "/assignments" : ""}`}>
            {isAdjudicated ? "Assignments" : "Overview"}
          </ButtonLink>
        </EmptyState>
      )}
    </div>
  );
}

function Figures({ report, isAdmin, ...place }: Props & { report: AgreementReport }): ReactNode {
  const { clips, people, pairings } = report;
  const { pairing } = place.filter;
  const { item, episode, isAdjudicated } = useTerms();
  const filled = report.fields.filter(({ n }) => n > 0);
  const unfilled = report.fields.filter(({ n }) => n === 0);
  const texts = filled.filter(({ isProse }) => isProse);
  const others = filled.filter(({ isProse, labels }) => !isProse && !labels);
  const sharedDraft = pairing === "assisted" || (!pairing && pairings.assisted > 0);
  return (
    <>
      <Notice>
        From {counted(clips, item)} and {counted(people, "person", "people")}, with 95% intervals.
        {clips < ENOUGH_CLIPS &&
          ` With so few ${item}s, the figures are less certain than their intervals say.`}
        {isAdjudicated && sharedDraft && " People who saw the same draft agree more than they would alone."}
        {pairing &&
          pairing !== "assisted" &&
          " Blind annotators were still shown each chain's person and times."}
      </Notice>
      <LabelTable {...place} fields={filled.filter(({ labels }) => labels)} />
      {texts.length > 0 && (
        <>
          <TextTable {...place} fields={texts} />
          <JudgePanel projectId={place.projectId} isAdmin={isAdmin} />
        </>
      )}
      {others.length > 0 && <OverlapTable {...place} fields={others} />}
      {unfilled.length > 0 && (
        <p className="text-sm text-muted">
          Undefined, since no {episode} has two answers: {unfilled.map(({ label }) => label).join(", ")}.
        </p>
      )}
    </>
  );
}

export function AgreementOverview({ isAdmin, ...place }: Props): ReactNode {
  const { projectId, filter } = place;
  const query = useQuery({
    queryKey: projectKey(projectId, "agreement", filter),
    queryFn: () =>
      api<AgreementReport>("GET", `/projects/${projectId}/agreement`, {
        query: queryOf(filter),
        patient: true,
      }),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });
  return (
    <Loaded query={query}>
      {(report) => (
        <>
          <FilterBar {...place} report={report} />
          {query.isPlaceholderData && <Loading />}
          {!query.isPlaceholderData &&
            (report.clips > 0 ? (
              <Figures {...place} isAdmin={isAdmin} report={report} />
            ) : (
              <NothingToCompare {...place} />
            ))}
        </>
      )}
    </Loaded>
  );
}
