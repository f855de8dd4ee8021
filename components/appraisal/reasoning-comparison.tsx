import type { ReactNode } from "react";
import { titleOf } from "@/lib/protocols/appraisal/form";
import type { NarrativeReport, Voice } from "@/lib/protocols/appraisal/reports/narrative";
import { type Dimension, DIMENSIONS } from "@/lib/protocols/appraisal/vocabulary";
import { wordsFor } from "@/lib/protocols/appraisal/wording";
import { asText } from "@/lib/protocols/value";
import { Section } from "../shell/section";
import { Badge } from "../ui/badge";

function Answer({ voice, dimension }: { voice: Voice; dimension: Dimension }): ReactNode {
  return (
    <span className="user-text">
      {asText(voice.values[dimension]) ?? <span className="text-muted">No answer</span>}{" "}
      {voice.isFlagged && <Badge tone="bad">Flagged</Badge>}
    </span>
  );
}

function DimensionRow({ report, dimension }: { report: NarrativeReport; dimension: Dimension }): ReactNode {
  const { author, observers, wording } = report;
  return (
    <div className="grid items-start gap-x-6 gap-y-2 border-t pt-3 text-sm md:grid-cols-[2fr_3fr]">
      <h3 className="col-span-full">
        <span className="font-semibold">{titleOf(dimension)}</span>{" "}
        <span className="user-text text-muted">{wordsFor(dimension, wording)}</span>
      </h3>
      {author && (
        <p className="rounded-lg bg-accent-soft px-3 py-2">
          <span className="block text-xs font-medium text-accent">Author</span>
          <Answer voice={author} dimension={dimension} />
        </p>
      )}
      {observers.length > 0 && (
        <ol
          aria-label="Observers"
          className="flex list-decimal flex-col gap-1.5 ps-5 marker:font-medium marker:text-teal"
        >
          {observers.map((voice) => (
            <li key={voice.rater} title={voice.rater}>
              <Answer voice={voice} dimension={dimension} />
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}

export function ReasoningComparison({ report }: { report: NarrativeReport }): ReactNode {
  const intro = report.observers.length > 1 ? "Each observer keeps their number throughout." : undefined;
  return (
    <Section title="Reasoning" intro={intro}>
      {DIMENSIONS.map((dimension) => (
        <DimensionRow key={dimension} report={report} dimension={dimension} />
      ))}
    </Section>
  );
}
