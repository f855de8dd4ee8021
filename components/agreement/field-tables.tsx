import Link from "next/link";
import type { ReactNode } from "react";
import { counted } from "@/lib/formats/count";
import type { FieldAgreement } from "@/lib/pipeline/agreement/agreement";
import type { JudgeFigures } from "@/lib/pipeline/agreement/field-figures";
import { Badge } from "../ui/badge";
import { Figure, FigureWithBar } from "./figure";
import { FigureRow, FigureTable } from "./figure-table";
import { agreementPath, type Place } from "./filter";

type Props = Place & { fields: readonly FieldAgreement[] };

function FieldName({ projectId, filter, field }: Place & { field: FieldAgreement }): ReactNode {
  const isGiven = field.shownToBlind && (filter.pairing === "blind" || filter.pairing === "mixed");
  return (
    <span className="flex min-w-44 items-center gap-2">
      <Link href={agreementPath(projectId, filter, { field: field.key })} className="link">
        {field.label}
      </Link>
      {isGiven && <Badge tone="warn">shown to all</Badge>}
    </span>
  );
}

export function LabelTable({ fields, ...place }: Props): ReactNode {
  const columns = [
    "Field",
    "Krippendorff's α",
    "Level",
    "Cohen's κ",
    "Fleiss' κ",
    "Raw",
    "n",
    "Most confused",
  ];
  return (
    <FigureTable title="Labels" note="For α and κ, 1 is full agreement and 0 is chance." columns={columns}>
      {fields.map((field) => (
        <FigureRow key={field.key} name={<FieldName {...place} field={field} />}>
          <td>
            <FigureWithBar estimate={field.estimate} />
          </td>
          <td className="text-muted">{field.measure.replace("α, ", "")}</td>
          {[field.labels?.kappa, field.labels?.fleiss, field.labels?.raw].map((estimate, at) => (
            <td key={at}>{estimate && <Figure terse estimate={estimate} />}</td>
          ))}
          <td className="tabular-nums">{field.n}</td>
          <td className="min-w-44 text-muted">{field.labels?.mostConfused?.join(" ↔ ")}</td>
        </FigureRow>
      ))}
    </FigureTable>
  );
}

function ratingsInWords({ ratings }: JudgeFigures): string {
  const rated = `${ratings.same} same, ${ratings.overlapping} overlapping, ${ratings.different} different`;
  return ratings.unrated > 0 ? `${rated}; ${counted(ratings.unrated, "pair")} not rated yet` : rated;
}

export function TextTable({ fields, ...place }: Props): ReactNode {
  const judge = fields.find((field) => field.judge)?.judge;
  const note = judge
    ? `Rated by ${judge.model}, which is not told who wrote what.`
    : "Word overlap is not agreement in meaning: two people can say the same in other words.";
  const columns = ["Field", ...(judge ? ["Say the same", "Ratings"] : []), "Word overlap", "n"];
  const Overlap = judge ? Figure : FigureWithBar;
  return (
    <FigureTable title="Texts" note={note} columns={columns}>
      {fields.map((field) => (
        <FigureRow key={field.key} name={<FieldName {...place} field={field} />}>
          {judge && (
            <>
              <td>{field.judge && <FigureWithBar estimate={field.judge.same} />}</td>
              <td className="text-muted">{field.judge ? ratingsInWords(field.judge) : "not rated yet"}</td>
            </>
          )}
          <td>
            <Overlap estimate={field.estimate} />
          </td>
          <td className="tabular-nums">{field.n}</td>
        </FigureRow>
      ))}
    </FigureTable>
  );
}

export function OverlapTable({ fields, ...place }: Props): ReactNode {
  return (
    <FigureTable
      title="People and times"
      note="From 0 to 1, with no allowance for chance."
      columns={["Field", "Agreement", "Measure", "n"]}
    >
      {fields.map((field) => (
        <FigureRow key={field.key} name={<FieldName {...place} field={field} />}>
          <td>
            <FigureWithBar estimate={field.estimate} />
          </td>
          <td className="text-muted">{field.measure}</td>
          <td className="tabular-nums">{field.n}</td>
        </FigureRow>
      ))}
    </FigureTable>
  );
}
