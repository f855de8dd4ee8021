import { Scale } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted } from "@/lib/formats/count";
import type { CalibrationReport, CalibrationView, Concordance } from "@/lib/pipeline/calibration/report";
import { FigureRow, FigureTable } from "../agreement/figure-table";
import { Figure, Introduction } from "../diagnostics/figures";
import { type Place, useBenchmarkReport, useChange } from "../diagnostics/place";
import { SampleDialog } from "../diagnostics/sample-dialog";
import { points, shade } from "../leaderboard/figures";
import { Section } from "../shell/section";
import { Button, ButtonLink } from "../ui/button";
import { SelectField } from "../ui/form";
import { ProgressBar } from "../ui/progress-bar";
import { EmptyState, ErrorNotice, Loaded } from "../ui/states";

function ConcordanceRow({ name, n, spearman, kappa }: Concordance & { name: string }): ReactNode {
  return (
    <FigureRow name={name}>
      {[spearman, kappa].map((estimate, at) => (
        <td key={at}>
          {estimate.reason === "no_variation" ? (
            <span className="text-muted">Ratings do not vary</span>
          ) : (
            <Figure {...estimate} format={points} />
          )}
        </td>
      ))}
      <td className="tabular-nums">{n.toLocaleString("en")}</td>
    </FigureRow>
  );
}

function RatingTable({ table }: Pick<CalibrationView, "table">): ReactNode {
  const most = Math.max(...table.flat());
  return (
    <FigureTable
      title="Rating by rating"
      note="People's in rows, the judge's in columns"
      columns={["People", ...table.map((_, step) => `Judge ${step}`)]}
    >
      {table.map((row, step) => (
        <FigureRow key={step} name={step}>
          {row.map((count, column) => (
            <td
              key={column}
              className="pl-2 tabular-nums"
              style={{
                background: count > 0 ? shade(column === step ? "good" : "warn", count / most) : undefined,
              }}
            >
              {count}
            </td>
          ))}
        </FigureRow>
      ))}
    </FigureTable>
  );
}

function CalibrationCard({ place, calibration }: { place: Place; calibration: CalibrationView }): ReactNode {
  const { id, judgeName, seed, isOpen, texts, rated, people, withJudge, betweenPeople, table } = calibration;
  const change = useChange(place, "PATCH", `/calibrations/${id}`);
  return (
    <>
      <Section
        title={isOpen ? judgeName : `${judgeName}, closed`}
        intro={`${rated.toLocaleString("en")} of ${counted(texts, "text")} rated, by ${counted(people, "person", "people")}. Seed: ${seed}.`}
      >
        <ProgressBar label="Rated" done={rated} total={texts} />
        <div className="flex gap-2">
          {isOpen && <ButtonLink href={`/projects/${place.projectId}/rate`}>Rate texts</ButtonLink>}
          <Button busy={change.isPending} onClick={() => change.mutate({ isOpen: !isOpen })}>
            {isOpen ? "Close it" : "Open it again"}
          </Button>
        </div>
        <ErrorNotice error={change.error} />
      </Section>
      {rated > 0 && (
        <div className="grid items-start gap-5 lg:grid-cols-2">
          <FigureTable
            title="Agreement"
            note="n counts pairs of ratings"
            columns={["Between", "Spearman's ρ", "Quadratic κ", "n"]}
          >
            <ConcordanceRow name="A person and the judge" {...withJudge} />
            <ConcordanceRow name="Two people" {...betweenPeople} />
          </FigureTable>
          <RatingTable table={table} />
        </div>
      )}
    </>
  );
}

function DrawDialog({
  place,
  judges,
  onClose,
}: {
  place: Place;
  judges: CalibrationReport["judges"];
  onClose: () => void;
}): ReactNode {
  return (
    <SampleDialog
      place={place}
      title="Calibrate a judge"
      intro="Texts are drawn at random from all that this judge rated in models' answers."
      path="/calibrations"
      size={{ name: "size", label: "Texts", usual: 100 }}
      more={(values) => ({ judge: values.text("judge") })}
      onClose={onClose}
    >
      <SelectField name="judge" label="Judge">
        {judges.map(({ key, name }) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </SelectField>
    </SampleDialog>
  );
}

export function CalibrationsView({ place }: { place: Place }): ReactNode {
  const query = useBenchmarkReport<CalibrationReport>(place, "/calibrations");
  const [isDrawing, setDrawing] = useState(false);
  return (
    <Loaded query={query}>
      {({ judges, calibrations }) => (
        <>
          <Introduction text="Can the judge be trusted? Members rate a sample of the texts that it rated, from 0 to 4, without seeing its rating or the model's name. They find the texts on the project's overview.">
            <Button variant="primary" disabled={judges.length === 0} onClick={() => setDrawing(true)}>
              Calibrate a judge…
            </Button>
          </Introduction>
          {calibrations.length === 0 && (
            <div className="card">
              <EmptyState
                icon={Scale}
                title="No judge has been calibrated yet"
                text={
                  judges.length === 0
                    ? "Have a judge rate a model's answers first."
                    : "Draw a sample of the texts that it rated."
                }
              />
            </div>
          )}
          {calibrations.map((calibration) => (
            <CalibrationCard key={calibration.id} place={place} calibration={calibration} />
          ))}
          {isDrawing && <DrawDialog place={place} judges={judges} onClose={() => setDrawing(false)} />}
        </>
      )}
    </Loaded>
  );
}
