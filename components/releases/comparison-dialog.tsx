import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { Comparison, Difference, FieldChange } from "@/lib/pipeline/release/compare";
import type { ReleaseView } from "@/lib/pipeline/release/stored-release";
import type { Json } from "@/lib/protocols/protocol";
import { WordDiff } from "../chain/word-diff";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { SelectField } from "../ui/form";
import { Loaded } from "../ui/states";

const FIRST_SHOWN = 10;
const MORE_SHOWN = 100;
const TONES = { Changed: "warn", Removed: "bad", Added: "good" } as const;

function textOf(value: Json): string {
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  return typeof value === "string" ? value : value === null ? "" : JSON.stringify(value);
}

function Changes({ id, fields }: { id: string; fields: FieldChange[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="min-w-0" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="min-h-6">{id}</summary>
      {isOpen && (
        <dl className="mb-2">
          {fields.map(({ path, before, after }) => (
            <div key={path} className="mt-1">
              <dt className="font-mono text-xs text-muted">{path}</dt>
              <dd className="user-text">
                <WordDiff before={textOf(before)} after={textOf(after)} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </details>
  );
}

function Differences({ title, difference }: { title: string; difference: Difference }): ReactNode {
  const [shown, setShown] = useState(FIRST_SHOWN);
  const { added, removed, changed, unchanged } = difference;
  const rows = [
    ...changed.map((change) => ({ ...change, kind: "Changed" as const })),
    ...removed.map((id) => ({ id, fields: [], kind: "Removed" as const })),
    ...added.map((id) => ({ id, fields: [], kind: "Added" as const })),
  ];
  return (
    <section aria-label={title} className="border-t pt-3 text-sm">
      <h3 className="text-base font-semibold">{title}</h3>
      <p className="mb-2 text-muted">
        {added.length} added, {removed.length} removed, {changed.length} changed, {unchanged} the same
      </p>
      <ul className="wrap-anywhere">
        {rows.slice(0, shown).map(({ id, fields, kind }) => (
          <li key={id} className="grid grid-cols-[5rem_1fr] items-baseline justify-items-start py-0.5">
            <Badge tone={TONES[kind]}>{kind}</Badge>
            {fields.length > 0 ? <Changes id={id} fields={fields} /> : id}
          </li>
        ))}
      </ul>
      {rows.length > shown && (
        <Button small className="mt-2" onClick={() => setShown(shown + MORE_SHOWN)}>
          Show more
        </Button>
      )}
    </section>
  );
}

interface Props {
  projectId: string;
  release: ReleaseView;
  /** The newest first. */
  releases: readonly ReleaseView[];
  onClose: () => void;
}

export function ComparisonDialog({ projectId, release, releases, onClose }: Props): ReactNode {
  const others = releases.filter(({ id }) => id !== release.id);
  const placeOf = (id: string): number => releases.findIndex((each) => each.id === id);
  const [otherId, setOtherId] = useState((others[placeOf(release.id)] ?? others.at(-1) ?? release).id);
  const [from, to] = placeOf(otherId) > placeOf(release.id) ? [otherId, release.id] : [release.id, otherId];
  const query = useQuery({
    queryKey: projectKey(projectId, "comparison", from, to),
    queryFn: () =>
      api<Comparison>("GET", `/projects/${projectId}/releases/${to}/comparison`, {
        query: { from },
        patient: true,
      }),
    staleTime: Infinity,
  });

  return (
    <Dialog wide title={`Compare ${release.summary.name}`} onClose={onClose}>
      <div className="flex flex-col gap-3">
        <SelectField
          name="other"
          label="With"
          value={otherId}
          onChange={({ target }) => setOtherId(target.value)}
        >
          {others.map(({ id, summary }) => (
            <option key={id} value={id}>
              {summary.name}
            </option>
          ))}
        </SelectField>
        <Loaded query={query}>
          {(comparison) => (
            <>
              <p className="wrap-anywhere">
                From <b>{comparison.from}</b> to <b>{comparison.to}</b>:
              </p>
              <Differences title="QA pairs" difference={comparison.pairs} />
              <Differences title="Chains" difference={comparison.chains} />
              <Differences title="Clips" difference={comparison.clips} />
            </>
          )}
        </Loaded>
      </div>
    </Dialog>
  );
}
