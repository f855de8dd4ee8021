import { type ReactNode, useState } from "react";
import { CopyField } from "@/components/account/shown-once";
import { MarkdownView } from "@/components/guidelines/markdown-view";
import { Moment } from "@/components/history/moment";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button, buttonClass } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/notice";
import { ErrorNotice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { capitalized, counted } from "@/lib/formats/count";
import type { LinkView } from "@/lib/pipeline/participants/links";
import type { RollEntry } from "@/lib/pipeline/participants/roll";
import { useProjectChange } from "./use-project-change";

const STATE_TONES: Record<LinkView["state"], Tone> = { open: "good", paused: "warn", closed: "plain" };
const PROLIFIC_QUERY = "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}";

interface Props {
  projectId: string;
  link: LinkView;
  noun: string;
  /** Its participants, once they are known. */
  entries: readonly RollEntry[] | undefined;
  onEdit: () => void;
}

function summaryOf({ link, noun, entries }: Omit<Props, "projectId" | "onEdit">): string {
  const finished = entries?.filter(({ stage }) => stage === "finished").length;
  return [
    link.role === "author"
      ? `Authors write one ${noun}`
      : `Observers rate ${counted(link.itemsEach, noun)} each`,
    ...(entries ? [`${entries.length} joined`, `${String(finished)} finished`] : []),
    ...(link.cap === null ? [] : [`at most ${link.cap}`]),
  ].join(" · ");
}

function ConsentVersions({ link, entries }: Pick<Props, "link" | "entries">): ReactNode {
  return link.consents.map(({ version, text, createdAt }) => (
    <details key={version} className="text-sm">
      <summary className="text-muted">
        Consent text, version {version}, from <Moment at={createdAt} />
        {entries && ` · ${entries.filter(({ consentVersion }) => consentVersion === version).length} agreed`}
      </summary>
      <div className="mt-2 rounded-lg bg-well p-3">
        <MarkdownView text={text} />
      </div>
    </details>
  ));
}

export function LinkCard({ projectId, link, noun, entries, onEdit }: Props): ReactNode {
  const { id, name, state, path } = link;
  const [isClosing, setClosing] = useState(false);
  const change = useProjectChange(projectId, (to: LinkView["state"]) =>
    api("PATCH", `/projects/${projectId}/study-links/${id}`, { body: { state: to } }),
  );
  return (
    <section aria-labelledby={id} className="card flex flex-col gap-3 p-5">
      <header className="flex flex-wrap items-center gap-2">
        <h2 id={id} className="user-text font-semibold">
          {name}
        </h2>
        <Badge tone={STATE_TONES[state]}>{capitalized(state)}</Badge>
        <span className="grow text-sm text-muted">{summaryOf({ link, noun, entries })}</span>
        {state !== "closed" && (
          <a href={path} target="_blank" className={buttonClass({})}>
            Try it
          </a>
        )}
        <Button onClick={onEdit}>Edit</Button>
        <Button
          disabled={change.isPending}
          onClick={() => change.mutate(state === "open" ? "paused" : "open")}
        >
          {state === "open" ? "Pause" : "Open again"}
        </Button>
        {state !== "closed" && (
          <Button variant="danger" disabled={change.isPending} onClick={() => setClosing(true)}>
            Close
          </Button>
        )}
      </header>
      <ErrorNotice error={change.error} />
      {link.modelFailure && (
        <Notice tone="warn">Authors are getting no follow-up questions. {link.modelFailure}</Notice>
      )}
      <CopyField
        label={link.needsProlificId ? "Study URL for Prolific" : "Address for participants"}
        value={location.origin + path + (link.needsProlificId ? PROLIFIC_QUERY : "")}
      />
      <ConsentVersions link={link} entries={entries} />
      {isClosing && (
        <ConfirmDialog
          title={`Close “${name}”?`}
          intro="Those who are at work are stopped too, and get no code. Pausing lets them finish."
          verb="Close the link"
          onConfirm={() => change.mutate("closed")}
          onClose={() => setClosing(false)}
        />
      )}
    </section>
  );
}
