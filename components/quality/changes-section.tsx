import { type ReactNode, useState } from "react";
import type { Changes } from "@/lib/pipeline/quality/draft-changes";
import type { Drafter } from "@/lib/pipeline/quality/load-work";
import type { QualityReport } from "@/lib/pipeline/quality/report";
import { Section } from "../shell/section";
import { SelectField } from "../ui/form";
import { FigureRow, FigureTable, RateFigure } from "./figure-table";

const DRAFTER_COLUMNS = [
  "Drafted by",
  "Chains rejected",
  "Chains added",
  "Fields rewritten",
  "Fields rejected",
  "Fields added",
];

function nameOf({ source, author, promptVersion }: Drafter): string {
  if (source === "file") return `File ${author}`;
  return promptVersion === null ? author : `${author}, prompt ${promptVersion}`;
}

function ChangeFigures({ rewritten, rejected, added }: Changes): ReactNode {
  return (
    <>
      <RateFigure rate={rewritten} />
      <RateFigure rate={rejected} />
      <RateFigure rate={added} />
    </>
  );
}

export function ChangesSection({ report }: { report: QualityReport }): ReactNode {
  const { labels, changes, changesByDrafter: drafters } = report;
  const [chosen, setChosen] = useState("");
  if (drafters.length === 0) return null;
  const { fields } = drafters.find((drafter) => nameOf(drafter) === chosen) ?? changes;

  return (
    <Section
      title="What people changed in the drafts"
      intro="Rewritten is out of the fields that both filled, formatting aside. Rejected is out of those that the draft filled, and added out of those that it left empty. Blind work is left out."
    >
      <FigureTable label="Changes by model and prompt" columns={DRAFTER_COLUMNS}>
        {drafters.map((drafter) => (
          <FigureRow key={nameOf(drafter)} heading={nameOf(drafter)}>
            <RateFigure rate={drafter.episodes.rejected} />
            <RateFigure rate={drafter.episodes.added} />
            <ChangeFigures {...drafter.allFields} />
          </FigureRow>
        ))}
      </FigureTable>
      {drafters.length > 1 && (
        <div className="max-w-xs">
          <SelectField
            name="drafter"
            label="By field, for"
            value={chosen}
            onChange={(event) => setChosen(event.target.value)}
          >
            <option value="">All drafts</option>
            {drafters.map(nameOf).map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </SelectField>
        </div>
      )}
      <FigureTable label="Changes by field" columns={["Field", "Rewritten", "Rejected", "Added"]}>
        {fields.map(({ key, ...figures }) => (
          <FigureRow key={key} heading={labels[key] ?? key}>
            <ChangeFigures {...figures} />
          </FigureRow>
        ))}
      </FigureTable>
    </Section>
  );
}
