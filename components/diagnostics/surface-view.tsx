import { Drama } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useModels } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { ArmFigures, SurfaceResult } from "@/lib/pipeline/diagnostics/surface-report";
import type { ModelChoice } from "@/lib/pipeline/models/models";
import { type Arm, SURFACE_VERDICTS, type SurfaceVerdict } from "@/lib/protocols/diagnostic-verdicts";
import { FigureRow, FigureTable } from "../agreement/figure-table";
import { StartRunDialog } from "../runs/start-run-dialog";
import { Button } from "../ui/button";
import { SelectField } from "../ui/form";
import { EmptyState, Loaded } from "../ui/states";
import { anyBusy, DiagnosisProgress } from "./diagnosis-progress";
import { Figure, Introduction, percent } from "./figures";
import { type Behind, FindingsDialog } from "./findings-dialog";
import { type Place, useBenchmarkReport } from "./place";

const PATH = "/diagnostics/surface";

const ARM_NAMES: Readonly<Record<Arm, string>> = {
  plain: "Plain",
  appraise_first: "Told to appraise first",
  given_appraisals: "Given appraisals",
};

const VERDICT_NAMES: Readonly<Record<SurfaceVerdict, string>> = {
  correct: "Correct state",
  display: "Display taken for state",
  other: "Other or omitted",
};

const CHAIN_NAMES = { masked: "Masked chains", control: "Unregulated chains" };

function signedPoints(share: number): string {
  return (100 * share).toLocaleString("en", {
    signDisplay: "exceptZero",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
}

interface RowProps {
  diagnosisId: string;
  chains: keyof typeof CHAIN_NAMES;
  figures: ArmFigures;
  onOpen: (behind: Behind) => void;
}

function ArmRow({ diagnosisId, chains, figures: { arm, shares, gain }, onOpen }: RowProps): ReactNode {
  return (
    <FigureRow name={ARM_NAMES[arm]}>
      {SURFACE_VERDICTS.map((verdict) => {
        const title = `${VERDICT_NAMES[verdict]}, ${CHAIN_NAMES[chains].toLowerCase()}, ${ARM_NAMES[arm].toLowerCase()}`;
        const behind = { title, path: `${PATH}/${diagnosisId}/readings`, filter: { verdict, arm, chains } };
        const opens = shares[verdict].value ? { label: title, onOpen: () => onOpen(behind) } : undefined;
        const canOccur = chains === "masked" || verdict !== "display";
        return (
          <td key={verdict}>
            {canOccur ? <Figure {...shares[verdict]} format={percent} opens={opens} /> : "–"}
          </td>
        );
      })}
      <td>{gain ? <Figure {...gain} format={signedPoints} /> : "–"}</td>
    </FigureRow>
  );
}

function ResultTable({
  result,
  onOpen,
}: {
  result: SurfaceResult;
  onOpen: (behind: Behind) => void;
}): ReactNode {
  const { watcher, judge, frameCount, promptVersion } = result.settings;
  const columns = ["Arm", ...Object.values(VERDICT_NAMES), "Gain in correct, points"];
  return (
    <FigureTable
      title={watcher.name}
      note={`${counted(frameCount, "frame")}, judged by ${judge.name} (${promptVersion})`}
      columns={columns}
    >
      {(["masked", "control"] as const).flatMap((chains) => [
        <tr key={chains} className="border-t bg-well">
          <th colSpan={columns.length} className="px-4 py-1 text-left text-xs font-medium">
            {CHAIN_NAMES[chains]}
            {chains === "control" && ", the control"}: {result[chains].chains.toLocaleString("en")}
          </th>
        </tr>,
        ...result[chains].arms.map((figures) => (
          <ArmRow key={`${chains} ${figures.arm}`} diagnosisId={result.id} {...{ chains, figures, onOpen }} />
        )),
      ])}
    </FigureTable>
  );
}

function OrderDialog({
  place,
  ...events
}: {
  place: Place;
  onStarted: () => unknown;
  onClose: () => void;
}): ReactNode {
  const models = useModels<ModelChoice>().data ?? [];
  const [chosenId, setChosenId] = useState<string>();
  const judgeId = chosenId ?? models[0]?.id;
  return (
    <StartRunDialog
      title="Test for surface reading"
      intro="The model describes each clip three times, from frames and subtitles, and is shown no reference. The judge reads each description without being told its arm or its author."
      path={`/projects/${place.projectId}${PATH}`}
      order={{ benchmarkId: place.benchmarkId, judgeId }}
      isAdmin={place.isAdmin}
      {...events}
    >
      <SelectField
        name="judgeId"
        label="Judge"
        value={judgeId}
        onChange={(event) => setChosenId(event.target.value)}
      >
        {models.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
    </StartRunDialog>
  );
}

export function SurfaceView({ place }: { place: Place }): ReactNode {
  const query = useBenchmarkReport<SurfaceResult[]>(place, PATH, anyBusy);
  const [isOrdering, setOrdering] = useState(false);
  const [behind, setBehind] = useState<Behind>();
  return (
    <Loaded query={query}>
      {(results) => (
        <>
          <Introduction text="Does a model take a display for a feeling? It describes each clip in its own words, and a judge reads what it says at the masked chains, where one feeling is shown in place of another. Unregulated chains show how well it reads a feeling that nobody hides.">
            <Button variant="primary" onClick={() => setOrdering(true)}>
              Test a model…
            </Button>
          </Introduction>
          {results.length === 0 && (
            <div className="card">
              <EmptyState
                icon={Drama}
                title="No model has been tested yet"
                text="Choose a model and a judge."
              />
            </div>
          )}
          {results.map((result) => (
            <div key={result.id} className="flex flex-col gap-2">
              <ResultTable result={result} onOpen={setBehind} />
              <DiagnosisProgress diagnosis={result} unit="chain" />
            </div>
          ))}
          {isOrdering && (
            <OrderDialog place={place} onStarted={() => query.refetch()} onClose={() => setOrdering(false)} />
          )}
          {behind && <FindingsDialog place={place} behind={behind} onClose={() => setBehind(undefined)} />}
        </>
      )}
    </Loaded>
  );
}
