import clsx from "clsx";
import type { ReactNode } from "react";
import { titleOf } from "@/lib/protocols/appraisal/form";
import type { NarrativeReport, Voice } from "@/lib/protocols/appraisal/reports/narrative";
import { groupsKey, type Valence } from "@/lib/protocols/appraisal/vocabulary";
import { groupOptions } from "@/lib/protocols/appraisal/wording";
import { asList } from "@/lib/protocols/value";
import { Section } from "../shell/section";
import { Badge } from "../ui/badge";

function Tally({ chosen }: { chosen: boolean[] }): ReactNode {
  return (
    <span className="flex items-center gap-2 tabular-nums">
      <span aria-hidden className="flex max-w-36 flex-wrap gap-1">
        {chosen.map((isChosen, n) => (
          <span key={n} className={clsx("size-2.5 rounded-full", isChosen ? "bg-teal" : "bg-line")} />
        ))}
      </span>
      <span className="whitespace-nowrap text-muted">
        {chosen.filter(Boolean).length} of {chosen.length}
      </span>
    </span>
  );
}

/** The emotion groups that anyone chose on one narrative, the author's first. */
export function ChosenGroups({ report, valence }: { report: NarrativeReport; valence: Valence }): ReactNode {
  const rows = groupOptions(valence, report.wording)
    .map(({ id, label }) => {
      const chose = (voice: Voice | null): boolean => asList(voice?.values[groupsKey(valence)]).includes(id);
      const observers = report.observers.map(chose);
      return {
        id,
        label,
        observers,
        isAuthors: chose(report.author),
        count: observers.filter(Boolean).length,
      };
    })
    .filter(({ isAuthors, count }) => isAuthors || count > 0)
    .sort((a, b) => Number(b.isAuthors) - Number(a.isAuthors) || b.count - a.count);

  return (
    <Section
      title={`${titleOf(valence)} emotions`}
      intro={rows.length === 0 ? "Nobody chose any." : undefined}
    >
      {rows.length > 0 && (
        <ul className="text-sm">
          {rows.map(({ id, label, isAuthors, observers }) => (
            <li key={id} className="flex items-center gap-3 border-t py-1.5">
              <span className="user-text flex-1">{label}</span>
              {isAuthors && <Badge tone="accent">Author</Badge>}
              {observers.length > 0 && <Tally chosen={observers} />}
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
