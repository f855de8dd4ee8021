"use client";

import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { FieldDetail } from "@/lib/pipeline/agreement/field-detail";
import type { AgreementFilter } from "@/lib/pipeline/agreement/study";
import { labelOf } from "@/lib/protocols/field";
import { Button, ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { CaseList } from "./case-list";
import { type Cell, ConfusionMatrix } from "./confusion-matrix";
import { Figure, FigureWithBar } from "./figure";
import { FigureRow, FigureTable } from "./figure-table";
import { agreementPath, PAIRING_NAMES, type Place, queryOf } from "./filter";
import { useTerms } from "./terms";

function filterInWords({ pairing, withoutPilot, guidelinesFrom }: AgreementFilter): string {
  const parts = [
    pairing && PAIRING_NAMES[pairing],
    withoutPilot && "Without pilot clips",
    guidelinesFrom && `Guidelines from version ${guidelinesFrom}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** With a capital, unless that would turn α into A. */
function measureName({ figures }: FieldDetail): string {
  return figures.measure.replace(/^[a-z]/, (letter) => letter.toUpperCase());
}

function kappaName({ figures }: FieldDetail): string {
  return figures.labels?.weights ? "Cohen's κ, linear weights" : "Cohen's κ";
}

function Pairings({ detail, filter }: { detail: FieldDetail; filter: AgreementFilter }): ReactNode {
  const { figures, pairings } = detail;
  const { isAdjudicated } = useTerms();
  const apart = pairings
    .filter(({ n }) => isAdjudicated && n > 0)
    .map((each) => ({ ...each, name: PAIRING_NAMES[each.pairing] }));
  const rows = filter.pairing ? apart : [{ ...figures, name: "Everyone" }, ...apart];
  const more = [
    ...(figures.labels ? [kappaName(detail), "Raw"] : []),
    ...(figures.judge ? ["Say the same"] : []),
  ];
  return (
    <FigureTable
      title={isAdjudicated ? "With and without the draft" : "Overall"}
      columns={["Compared", measureName(detail), ...more, "n"]}
    >
      {rows.map(({ name, estimate, labels, judge, n }) => (
        <FigureRow key={name} name={name}>
          <td>
            <FigureWithBar estimate={estimate} />
          </td>
          {labels &&
            [labels.kappa, labels.raw].map((each, at) => (
              <td key={at}>
                <Figure terse estimate={each} />
              </td>
            ))}
          {figures.judge && <td>{judge ? <Figure estimate={judge.same} /> : "not rated yet"}</td>}
          <td className="tabular-nums">{n}</td>
        </FigureRow>
      ))}
    </FigureTable>
  );
}

function Pairs({ detail }: { detail: FieldDetail }): ReactNode {
  const measures = detail.figures.labels ? [kappaName(detail), "Raw"] : [measureName(detail)];
  return (
    <FigureTable title="By pair of people" note="Lowest first." columns={["People", ...measures, "n"]}>
      {detail.pairs.map(({ people: [first, second], estimate, raw, n }) => (
        <FigureRow
          key={[first?.id, second?.id].join()}
          name={
            <>
              <bdi>{first?.name}</bdi> and <bdi>{second?.name}</bdi>
            </>
          }
        >
          <td>
            <FigureWithBar estimate={estimate} />
          </td>
          {raw && (
            <td>
              <Figure estimate={raw} />
            </td>
          )}
          <td className="tabular-nums">{n}</td>
        </FigureRow>
      ))}
    </FigureTable>
  );
}

/** Only on request, since whoever has seen a clip's answers is never given that clip. */
function Cases({ detail, cell, ...place }: Place & { detail: FieldDetail; cell?: Cell }): ReactNode {
  const { field, confusion } = detail;
  const [listed, setListed] = useState(false);
  if (confusion) {
    const pathOf = (each: Cell): string =>
      agreementPath(place.projectId, place.filter, { field: field.key, ...each });
    const title = [cell?.row, cell?.column].map((id = "") => labelOf(confusion.labels, id)).join(" and ");
    return (
      <>
        <ConfusionMatrix confusion={confusion} chosen={cell} pathOf={pathOf} />
        {cell && <CaseList {...place} field={field} cell={cell} title={title} />}
      </>
    );
  }
  if (listed) return <CaseList {...place} field={field} title="Least alike first" />;
  return (
    <Button className="self-start" onClick={() => setListed(true)}>
      List the answers, least alike first
    </Button>
  );
}

export function FieldReport({
  fieldKey,
  cell,
  ...place
}: Place & { fieldKey: string; cell?: Cell }): ReactNode {
  const { projectId, filter } = place;
  const { episode } = useTerms();
  const path = `/projects/${projectId}/agreement/${encodeURIComponent(fieldKey)}`;
  const query = useQuery({
    queryKey: projectKey(projectId, "agreement", filter, fieldKey),
    queryFn: () => api<FieldDetail>("GET", path, { query: queryOf(filter), patient: true }),
    refetchOnWindowFocus: false,
  });
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <ButtonLink href={agreementPath(projectId, filter)}>
          <ArrowLeft aria-hidden /> All fields
        </ButtonLink>
        {query.data && <h2 className="text-lg font-semibold tracking-tight">{query.data.field.label}</h2>}
        <p className="text-sm text-muted">{filterInWords(filter)}</p>
      </div>
      <Loaded query={query}>
        {(detail) =>
          detail.figures.n === 0 ? (
            <Notice>No {episode} has two answers for this field.</Notice>
          ) : (
            <>
              {detail.field.kind === "set" && (
                <Notice>
                  α compares whole sets. All else here is about the label that each person listed first.
                </Notice>
              )}
              {detail.figures.shownToBlind && (
                <Notice>
                  Even blind annotators are shown the draft of this field, so no answers to it are
                  independent.
                </Notice>
              )}
              <Pairings detail={detail} filter={filter} />
              <Cases {...place} detail={detail} cell={cell} />
              <Pairs detail={detail} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
