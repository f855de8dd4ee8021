import { ScanSearch } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted } from "@/lib/formats/count";
import type {
  SupportFigures,
  UnsupportedReport,
  UnsupportedResult,
} from "@/lib/pipeline/diagnostics/unsupported-report";
import { SUPPORT_VERDICTS, type SupportVerdict } from "@/lib/protocols/diagnostic-verdicts";
import { FigureRow, FigureTable } from "../agreement/figure-table";
import { StartRunDialog } from "../runs/start-run-dialog";
import { Button } from "../ui/button";
import { SelectField } from "../ui/form";
import { EmptyState, Loaded } from "../ui/states";
import { anyBusy, DiagnosisProgress } from "./diagnosis-progress";
import { Figure, Introduction, Opener, percent } from "./figures";
import { type Behind, FindingsDialog } from "./findings-dialog";
import { type Place, useBenchmarkReport } from "./place";

const PATH = "/diagnostics/unsupported";

const VERDICT_NAMES: Readonly<Record<SupportVerdict, string>> = {
  supported: "Supported",
  misplaced: "Misplaced",
  fabricated: "Fabricated",
  unverifiable: "Unverifiable",
};

function ResultTable({
  result,
  onOpen,
}: {
  result: UnsupportedResult;
  onOpen: (behind: Behind) => void;
}): ReactNode {
  const { id, evaluationName, settings, judged, overall, fields } = result;
  const rows: (SupportFigures & { key?: string; label: string })[] = [
    { label: "All fields", ...overall },
    ...fields,
  ];
  return (
    <FigureTable
      title={evaluationName}
      note={`${counted(judged, "answer")}, judged by ${settings.judge.name} (${settings.promptVersion})`}
      columns={["Field", "Share fabricated", ...Object.values(VERDICT_NAMES)]}
    >
      {rows.map(({ key: field, label, rate, counts }) => (
        <FigureRow key={label} name={label}>
          <td>
            <Figure {...rate} format={percent} />
          </td>
          {SUPPORT_VERDICTS.map((verdict) => {
            const title = `${VERDICT_NAMES[verdict]} statements, ${label.toLowerCase()}`;
            const behind = { title, path: `${PATH}/${id}/statements`, filter: { verdict, field } };
            return (
              <td key={verdict}>
                {counts[verdict] === 0 ? (
                  "0"
                ) : (
                  <Opener label={title} onOpen={() => onOpen(behind)}>
                    {counts[verdict].toLocaleString("en")}
                  </Opener>
                )}
              </td>
            );
          })}
        </FigureRow>
      ))}
    </FigureTable>
  );
}

interface OrderProps {
  place: Place;
  evaluations: UnsupportedReport["evaluations"];
  onStarted: () => unknown;
  onClose: () => void;
}

function OrderDialog({ place, evaluations, ...events }: OrderProps): ReactNode {
  const [evaluationId, setEvaluationId] = useState(evaluations[0]?.id);
  return (
    <StartRunDialog
      title="Check for unsupported content"
      intro="The model is the judge, and must take pictures. It is not told whose answers it reads. Keep to one judge for evaluations that you will compare."
      path={`/projects/${place.projectId}${PATH}`}
      order={{ evaluationId }}
      isAdmin={place.isAdmin}
      {...events}
    >
      <SelectField
        name="evaluationId"
        label="Answers to check"
        value={evaluationId}
        onChange={(event) => setEvaluationId(event.target.value)}
      >
        {evaluations.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
    </StartRunDialog>
  );
}

export function UnsupportedView({ place }: { place: Place }): ReactNode {
  const query = useBenchmarkReport<UnsupportedReport>(place, PATH, ({ results }) => anyBusy(results));
  const [isOrdering, setOrdering] = useState(false);
  const [behind, setBehind] = useState<Behind>();
  return (
    <Loaded query={query}>
      {({ evaluations, results }) => (
        <>
          <Introduction text="Does a model make things up? What its answers say is seen or heard is split into single statements, and a judge holds each against the frames and subtitles. Misplaced means another person or moment; unverifiable means off screen or only audible.">
            <Button variant="primary" disabled={evaluations.length === 0} onClick={() => setOrdering(true)}>
              Check an evaluation…
            </Button>
          </Introduction>
          {results.length === 0 && (
            <div className="card">
              <EmptyState
                icon={ScanSearch}
                title="No answers have been checked yet"
                text={
                  evaluations.length === 0
                    ? "Evaluate a model on this benchmark first."
                    : "Choose an evaluation and a judge."
                }
              />
            </div>
          )}
          {results.map((result) => (
            <div key={result.id} className="flex flex-col gap-2">
              <ResultTable result={result} onOpen={setBehind} />
              <DiagnosisProgress diagnosis={result} unit="answer" />
            </div>
          ))}
          {isOrdering && (
            <OrderDialog
              place={place}
              evaluations={evaluations}
              onStarted={() => query.refetch()}
              onClose={() => setOrdering(false)}
            />
          )}
          {behind && <FindingsDialog place={place} behind={behind} onClose={() => setBehind(undefined)} />}
        </>
      )}
    </Loaded>
  );
}
