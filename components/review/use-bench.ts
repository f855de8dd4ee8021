import { useState } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { ReviewSheet } from "@/lib/pipeline/review/sheet";
import { fieldsOf, type FieldValue } from "@/lib/protocols/field";
import type { EpisodeContext, EpisodeSummary, Finding, Fix } from "@/lib/protocols/protocol";
import { protocolById } from "@/lib/protocols/registry";
import { compare, type Comparison, openParts, type Part } from "@/lib/protocols/review/compare";
import { type Choices, fieldPoint, readPoint } from "@/lib/protocols/review/points";
import { type Row, rowsOf } from "./rows";
import { type Rulings, useRulings } from "./use-rulings";

export type Tab = Comparison["episodes"][number] & { number: number; summary: EpisodeSummary };

/** The state of the review screen, for one clip. */
export interface Bench {
  sheet: ReviewSheet;
  rulings: Rulings;
  comparison: Comparison;
  context: EpisodeContext;
  /** Whether it takes rulings. */
  isOpen: boolean;
  tabs: Tab[];
  part: Part;
  /** Unset while the part is the clip as a whole. */
  episode: Tab | undefined;
  /** Those on show. `folded` counts the rest, on which all agree. */
  rows: Row[];
  folded: number;
  row: Row | undefined;
  findings: Finding[];
  showsAll: boolean;
  toggleAll: () => void;
  goTo: (partId: string, point?: string) => void;
  move: (step: 1 | -1) => void;
  /** Settles a row, and goes on to the next that is not settled. */
  take: (row: Row, value: FieldValue | null) => void;
  applyFix: (fix: Fix) => void;
  undo: () => void;
  verify: () => void;
  /** Why the part cannot be verified yet. */
  obstacle: string | undefined;
}

interface Options {
  project: ProjectView;
  sheet: ReviewSheet;
  firstPart: string | undefined;
  onSettled: () => void;
}

export function useBench({ project, sheet, firstPart, onSettled }: Options): Bench {
  const rulings = useRulings(sheet);
  const { choices } = rulings;
  const protocol = protocolById(project.protocol);
  const fields = fieldsOf(protocol.form(project.settings));
  const counting = sheet.columns.filter(({ counts }) => counts);
  const voices = counting.length > 0 ? counting : sheet.columns;
  const around = { settings: project.settings, duration: sheet.clip.duration };
  const compareWith = (some: Choices): Comparison => compare({ ...sheet, voices }, some, protocol, around);
  const comparison = compareWith(choices);
  const context = { ...around, roster: comparison.roster };

  const [place, setPlace] = useState<{ part?: string; point?: string }>({
    part: firstPart ?? openParts(comparison)[0]?.id,
  });
  const [showsAll, setShowsAll] = useState(false);
  const tabs = comparison.episodes.map((each, index): Tab => {
    const [keeper] = each.keepers.values();
    const known = keeper?.values ?? sheet.episodes.find(({ id }) => id === each.id)?.draft;
    return { ...each, number: index + 1, summary: protocol.summarize({ ...known, ...each.values }, context) };
  });
  const episode =
    place.part === comparison.item.id ? undefined : (tabs.find(({ id }) => id === place.part) ?? tabs[0]);
  const part = episode ?? comparison.item;

  const roster = [
    ...comparison.roster,
    ...sheet.columns.flatMap(({ answers }) => answers.roster),
    ...sheet.roster,
  ];
  const allRows = rowsOf({ sheet, comparison, choices, fields, roster }, part.id);
  const isWhole = episode?.rejection === null && episode.unsettled.length === 0;
  const findings = isWhole ? protocol.check(episode.values, context) : [];
  const errors = findings.filter(({ severity }) => severity === "error");
  const needsCare = ({ differs, field }: Row): boolean =>
    differs ||
    findings.some((finding) => finding.field === field?.key) ||
    sheet.comments.some((comment) => comment.episodeId === part.id && comment.field === field?.key);
  const isBlank = ({ draft, cells }: Row): boolean => !draft && cells.every((cell) => !cell?.value);
  // With nothing to single out, the chain itself is what there is to look at.
  const isUnfolded = !allRows.some(({ differs, field }) => differs && field);
  const rows = allRows.filter(
    (each) => showsAll || needsCare(each) || (isUnfolded && (!each.field || !isBlank(each))),
  );
  const row =
    rows.find(({ point }) => point === place.point) ??
    rows.find(({ result }) => result === undefined) ??
    rows[0];
  const isOpen = sheet.state === "open";

  function obstacleOf(): string | undefined {
    if (episode && !comparison.item.isDone) return "Settle the clip as a whole first.";
    return part.unsettled.length > 0 ? "Settle every difference first." : errors[0]?.message;
  }

  function goTo(partId: string, point?: string): void {
    setPlace({ part: partId, point });
  }

  return {
    ...{
      sheet,
      rulings,
      comparison,
      context,
      isOpen,
      tabs,
      part,
      episode,
      rows,
      row,
      findings,
      showsAll,
      goTo,
    },
    folded: allRows.length - rows.length,
    obstacle: obstacleOf(),
    toggleAll: () => setShowsAll(!showsAll),
    move: (step) => goTo(part.id, ((row && rows[rows.indexOf(row) + step]) ?? row)?.point),
    take(taken, value) {
      if (!isOpen) return;
      rulings.choose(taken.point, { value });
      const index = rows.findIndex(({ point }) => point === taken.point);
      const ahead = [...rows.slice(index + 1), ...rows.slice(0, index)];
      goTo(part.id, (ahead.find(({ result }) => result === undefined) ?? taken).point);
    },
    applyFix({ changes }) {
      for (const [field, value] of Object.entries(changes))
        rulings.choose(fieldPoint(part.id, field), { value });
    },
    undo() {
      const point = rulings.undo();
      if (point) goTo(readPoint(point).part, point);
    },
    verify() {
      if (!isOpen || rulings.isPassing) return;
      if (episode && !comparison.item.isDone) goTo(comparison.item.id);
      else if (obstacleOf()) goTo(part.id, part.unsettled[0] ?? fieldPoint(part.id, errors[0]?.field ?? ""));
      else
        rulings.pass(part.id, (passed) => {
          const [next] = openParts(compareWith(passed));
          if (next) goTo(next.id);
          else onSettled();
        });
    },
  };
}
