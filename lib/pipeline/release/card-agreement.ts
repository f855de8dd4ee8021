import type { AgreementRecord, Figure } from "./agreement";
import { markdownTable } from "./markdown";

const METHOD =
  "From each annotator's own answers, as they stood before review. n counts the chains, or clips, on which at " +
  "least two filled the field. α is Krippendorff's. κ is Cohen's, with linear weights on an ordered scale; of a " +
  "set, κ and raw agreement are about the main label. In brackets are 95% intervals, bootstrapped over clips.";

function written(figure: Figure | null): string {
  if (!figure) return "";
  if (figure.value === null) return "undefined";
  const interval = figure.interval?.map((end) => end.toFixed(2)).join(" to ");
  return interval ? `${figure.value.toFixed(2)} (${interval})` : figure.value.toFixed(2);
}

function table(records: readonly AgreementRecord[]): string {
  const rows = records.map((record) => {
    const { label, n, measure, cohen_kappa, raw_agreement } = record;
    return [label, n, measure, written(record), written(cohen_kappa), written(raw_agreement)];
  });
  return markdownTable([["Field", "n", "Measure", "Value", "κ", "Raw agreement"], ...rows]);
}

export function agreementSection(records: readonly AgreementRecord[], hasModelLabels: boolean): string[] {
  if (records.length === 0) return ["## Agreement", "Not measured: no clip has two independent annotations."];
  const blind = records.filter(({ answers }) => answers === "blind");
  return [
    "## Agreement",
    hasModelLabels ? `${METHOD} Model-labelled annotations count like the others.` : METHOD,
    table(records.filter(({ answers }) => answers === "all")),
    ...(blind.length > 0
      ? ["A shared draft raises agreement. Between annotators who did not see it:", table(blind)]
      : ["Where annotators started from the same draft, these figures may be higher than without one."]),
  ];
}
