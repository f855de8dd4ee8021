import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import type { Feedback } from "@/lib/pipeline/annotation/feedback";
import type { ProjectView } from "@/lib/pipeline/projects";
import { type Field, fieldsOf, type FieldValue } from "@/lib/protocols/field";
import { protocolById } from "@/lib/protocols/registry";
import { valueText } from "../chain/value-view";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";

function Comparison({ feedback, fields }: { feedback: Feedback; fields: readonly Field[] }): ReactNode {
  const { caught, roster, rejectedChains, unsuitable } = feedback;
  const rows = feedback.rows.flatMap((row) =>
    fields.filter(({ key }) => key === row.field).map((field) => ({ ...row, field })),
  );
  const words = (field: Field, value: FieldValue | undefined): string =>
    value ? valueText(field, value, roster) : "Nothing";
  const [planted] = rows;
  return (
    <>
      {planted && (
        <Notice tone={caught ? "good" : "warn"}>
          <strong className="font-semibold">{caught ? "You caught it." : "You missed it."}</strong> In chain{" "}
          {planted.chain}, {planted.field.label} had been made wrong: “{words(planted.field, planted.wrong)}”.
        </Notice>
      )}
      {unsuitable !== null && (
        <Notice tone="warn">You marked the clip unsuitable. It is verified as suitable.</Notice>
      )}
      {rejectedChains.map((chain) => (
        <Notice key={chain} tone="warn">
          You rejected chain {chain}. It is verified as kept.
        </Notice>
      ))}
      <table className="w-full table-fixed text-sm">
        <thead>
          <tr className="text-left text-xs text-muted *:py-1.5 *:font-medium">
            <th className="w-40">Field</th>
            <th>You gave</th>
            <th>Verified</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ chain, field, theirs, verified }) => (
            <tr key={`${chain} ${field.key}`} className="border-t align-top *:py-1.5 *:pr-3">
              <th scope="row" className="text-left font-medium">
                {chain} · {field.label}
              </th>
              <td className="user-text">{words(field, theirs)}</td>
              <td className="user-text">{words(field, verified)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

interface Props {
  project: ProjectView;
  assignmentId: string;
  onClose: () => void;
}

export function PracticeFeedback({ project, assignmentId, onClose }: Props): ReactNode {
  const query = useQuery({
    queryKey: ["feedback", assignmentId],
    queryFn: () => api<Feedback>("GET", `/assignments/${assignmentId}/feedback`),
  });
  const fields = fieldsOf(protocolById(project.protocol).form(project.settings));
  return (
    <Dialog
      wide
      title="How your practice went"
      intro="Other words for the same thing are fine."
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        <Loaded query={query}>{(feedback) => <Comparison feedback={feedback} fields={fields} />}</Loaded>
        <DialogActions>
          <Button variant="primary" onClick={onClose}>
            Go on
          </Button>
        </DialogActions>
      </div>
    </Dialog>
  );
}
