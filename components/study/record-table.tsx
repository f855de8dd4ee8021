import type { ReactNode } from "react";
import { counted } from "@/lib/formats/count";
import { formatTime } from "@/lib/formats/time";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { ShownRecord } from "@/lib/pipeline/study/item-detail";
import { type Field, fieldsOf } from "@/lib/protocols/field";
import { protocolById } from "@/lib/protocols/registry";
import { valueText } from "../chain/value-view";
import { Badge } from "../ui/badge";

function Heading({ record }: { record: ShownRecord }): ReactNode {
  return (
    <th scope="col" className="min-w-44 align-top">
      <bdi className="user-text block font-medium">{record.name ?? record.rater}</bdi>
      <span className="flex flex-wrap gap-1">
        {record.isAuthor && <Badge tone="accent">Author</Badge>}
        {record.modelLabelled && <Badge tone="warn">Model-labelled</Badge>}
        {record.flags.length > 0 && <Badge tone="bad">{counted(record.flags.length, "flag")}</Badge>}
      </span>
    </th>
  );
}

function Answer({ field, record }: { field: Field; record: ShownRecord }): ReactNode {
  const value = record.values[field.key];
  const stretches = record.evidence[field.key] ?? [];
  return (
    <td className="user-text align-top">
      {value === undefined ? <span className="text-muted">None</span> : valueText(field, value, [])}
      {stretches.map(({ start, end, text }, index) => (
        <span key={index} className="block text-xs text-muted tabular-nums">
          {formatTime(start, 1)}–{formatTime(end, 1)} {text}
        </span>
      ))}
    </td>
  );
}

/** A row for each field, and a column for each rater. */
export function RecordTable({
  project,
  records,
}: {
  project: ProjectView;
  records: ShownRecord[];
}): ReactNode {
  const form = protocolById(project.protocol).form(project.settings);
  return (
    <div tabIndex={0} role="group" aria-label="Answers" className="overflow-x-auto">
      <table className="w-full text-left text-sm [&_:is(th,td)]:py-1.5 [&_:is(th,td)]:pr-4">
        <thead>
          <tr>
            <td />
            {records.map((record) => (
              <Heading key={record.rater} record={record} />
            ))}
          </tr>
        </thead>
        {form.map((stage) => (
          <tbody key={stage.key}>
            {stage.title && (
              <tr>
                <th
                  scope="rowgroup"
                  colSpan={records.length + 1}
                  className="pt-4! text-xs tracking-wide text-accent uppercase"
                >
                  {stage.title}
                </th>
              </tr>
            )}
            {fieldsOf([stage]).map((field) => (
              <tr key={field.key} className="border-t">
                <th scope="row" title={field.help} className="w-44 min-w-36 align-top font-normal text-muted">
                  {field.label}
                </th>
                {records.map((record) => (
                  <Answer key={record.rater} field={field} record={record} />
                ))}
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}
