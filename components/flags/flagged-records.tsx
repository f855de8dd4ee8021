"use client";

import { useQuery } from "@tanstack/react-query";
import { Flag } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { FlaggedRecord } from "@/lib/pipeline/study/flagged-records";
import { FLAG_TITLES } from "@/lib/protocols/care/flag";
import { protocolById } from "@/lib/protocols/registry";
import { Section } from "../shell/section";
import { Button } from "../ui/button";
import { SelectField, TextField } from "../ui/form";
import { EmptyState, Loaded } from "../ui/states";
import { FlaggedRow } from "./flagged-row";

const PAGE_SIZE = 50;
const SET_ASIDE = "set_aside";

interface Props {
  project: ProjectView;
  /** Only the records of the person with this id in files. */
  rater?: string;
}

function hasMark({ flags, isSetAside }: FlaggedRecord, mark: string): boolean {
  return mark === SET_ASIDE ? isSetAside : flags.some(({ code }) => code === mark);
}

function mentions({ name, rater, itemKey }: FlaggedRecord, words: string): boolean {
  return [name, rater, itemKey].some((text) => text?.toLowerCase().includes(words.trim().toLowerCase()));
}

function RecordList({ project, records }: { project: ProjectView; records: FlaggedRecord[] }): ReactNode {
  const [mark, setMark] = useState("");
  const [words, setWords] = useState("");
  const [limit, setLimit] = useState(PAGE_SIZE);
  const found = records.filter((record) => (mark === "" || hasMark(record, mark)) && mentions(record, words));
  return (
    <>
      <div className="grid max-w-xl gap-3 sm:grid-cols-2">
        <SelectField name="mark" label="Show" value={mark} onChange={({ target }) => setMark(target.value)}>
          <option value="">All ({records.length})</option>
          {Object.entries({ ...FLAG_TITLES, [SET_ASIDE]: "Set aside" }).map(([code, title]) => (
            <option key={code} value={code}>
              {title} ({records.filter((record) => hasMark(record, code)).length})
            </option>
          ))}
        </SelectField>
        <TextField
          name="words"
          type="search"
          label={`Person or ${protocolById(project.protocol).nouns.item}`}
          value={words}
          onChange={({ target }) => setWords(target.value)}
        />
      </div>
      {found.length === 0 && <p className="border-t pt-3 text-muted">No record matches.</p>}
      <ul className="empty:hidden">
        {found.slice(0, limit).map((record) => (
          <FlaggedRow key={record.assignmentId} projectId={project.id} record={record} />
        ))}
      </ul>
      {found.length > limit && (
        <Button className="self-center" onClick={() => setLimit(limit + PAGE_SIZE)}>
          Show more of {counted(found.length, "record")}
        </Button>
      )}
    </>
  );
}

export function FlaggedRecords({ project, rater }: Props): ReactNode {
  const { nouns } = protocolById(project.protocol);
  const query = useQuery({
    queryKey: projectKey(project.id, "flags"),
    queryFn: () => api<FlaggedRecord[]>("GET", `/projects/${project.id}/study/flags`),
    select: (records) => records.filter((record) => rater === undefined || record.rater === rater),
  });
  return (
    <Section
      title="Flagged records"
      intro={`A record that is set aside is left out of reports and exports, and its place goes to another ${nouns.rater}. It is kept, and you can bring it back.`}
    >
      <Loaded query={query}>
        {(records) =>
          records.length > 0 ? (
            <RecordList project={project} records={records} />
          ) : (
            <EmptyState
              icon={Flag}
              title="No record is flagged"
              text="Each is looked at as it is submitted, for missed attention checks, pasted text, haste and signs of a bot."
            />
          )
        }
      </Loaded>
    </Section>
  );
}
