import { capitalized } from "@/lib/formats/count";
import type { ProjectView } from "@/lib/pipeline/projects";
import { protocolById } from "@/lib/protocols/registry";

export interface Tab {
  /** The path below the project's. */
  page: string;
  label: string;
  /** Pages that are reached from it, on which it stays marked. */
  under?: string[];
}

const EVERYONES: Tab[] = [
  { page: "", label: "Overview" },
  { page: "/work", label: "My work" },
];

const GUIDELINES: Tab = { page: "/guidelines", label: "Guidelines" };

const LAST: Tab[] = [
  GUIDELINES,
  { page: "/people", label: "People" },
  { page: "/settings", label: "Settings", under: ["/variant"] },
];

const ADJUDICATED: Tab[] = [
  { page: "/clips", label: "Clips", under: ["/screening", "/prompts"] },
  { page: "/import", label: "Import" },
  { page: "/assignments", label: "Assignments" },
  { page: "/disputes", label: "Review", under: ["/polish", "/review", "/validate"] },
  { page: "/agreement", label: "Agreement" },
  { page: "/quality", label: "Quality", under: ["/compare-drafts"] },
  { page: "/statistics", label: "Statistics" },
  { page: "/releases", label: "Releases" },
  { page: "/leaderboard", label: "Leaderboard", under: ["/evaluations", "/diagnostics", "/answer", "/rate"] },
];

const OF_TEXTS: Tab[] = [
  { page: "/participants", label: "Participants" },
  { page: "/flags", label: "Flags" },
];

function studyTabs(itemNoun: string, ofTexts: boolean): Tab[] {
  return [
    { page: "/items", label: `${capitalized(itemNoun)}s` },
    { page: "/import", label: "Import" },
    ...(ofTexts ? OF_TEXTS : []),
    { page: "/results", label: "Results" },
    { page: "/agreement", label: "Agreement" },
    { page: "/inquiries", label: "Model runs" },
    { page: "/releases", label: "Export" },
  ];
}

function ownTabs(protocol: string): Tab[] {
  const { procedure, nouns } = protocolById(protocol);
  return procedure.isAdjudicated ? ADJUDICATED : studyTabs(nouns.item, procedure.medium === "text");
}

export function tabsOf({ protocol, role }: Pick<ProjectView, "protocol" | "role">): Tab[] {
  return role === "lead" ? [...EVERYONES, ...ownTabs(protocol), ...LAST] : [...EVERYONES, GUIDELINES];
}

/** False for a page that only other kinds of project have. */
export function hasPage({ protocol }: Pick<ProjectView, "protocol">, path: string): boolean {
  const asked = `/${path.split(/[/?]/)[1] ?? ""}`;
  const isAmong = (tabs: Tab[]): boolean =>
    tabs.some(({ page, under = [] }) => [page, ...under].includes(asked));
  return isAmong(ownTabs(protocol)) || !isAmong([...ADJUDICATED, ...studyTabs("", true)]);
}
