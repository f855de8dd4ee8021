import { randomUUID } from "node:crypto";
import { api } from "@/lib/client/api";
import type { Workflow } from "@/lib/pipeline/assignment/workflow";
import type { Ledger } from "./ledger";
import { insist } from "./requests";
import { type Browser, Tab } from "./tab";

export interface Team {
  projectId: string;
  lead: Tab;
  annotators: Browser[];
}

/** Half of the clips go to two people, and a lead sees a share of those on which nobody differs. */
const WORKFLOW = { annotators: 2, sharedShare: 0.5, reviewShare: 0.3 } satisfies Partial<Workflow>;
export const PLACES_PER_CLIP = 1 + (WORKFLOW.annotators - 1) * WORKFLOW.sharedShare;

/** Opens a one-time link in a browser of its own, makes the account and signs in. */
function join(link: URL, name: string, ledger: Ledger): Promise<Tab> {
  const tab = new Tab({ origin: link.origin, cookies: new Map(), ledger });
  const account = { name, email: `${name}@example.org`, password: randomUUID() };
  return tab.run(async () => {
    const path = link.pathname.replace("/join/", "/invitations/");
    await insist(() => api("POST", `${path}/account`, { body: account }));
    const { csrfToken } = (await (await fetch("/api/auth/csrf")).json()) as { csrfToken: string };
    const body = new URLSearchParams({ ...account, csrfToken, json: "true" });
    const response = await fetch("/api/auth/callback/credentials", { method: "POST", body });
    const text = await response.text();
    if (!response.ok) throw new Error(`${name} could not sign in: ${text}`);
    return tab;
  });
}

export async function gatherTeam(setupLink: string, size: number, ledger: Ledger): Promise<Team> {
  const lead = await join(new URL(setupLink), "lead", ledger);
  return lead.run(async () => {
    const { id: projectId } = await api<{ id: string }>("POST", "/projects", { body: { name: "Soak" } });
    await api("PATCH", `/projects/${projectId}/workflow`, { body: WORKFLOW });
    const joining = Array.from({ length: size }, async (_, index) => {
      const { path } = await api<{ path: string }>("POST", `/projects/${projectId}/invitations`, {
        body: { role: "annotator" },
      });
      return (await join(new URL(path, setupLink), `annotator-${index + 1}`, ledger)).browser;
    });
    return { projectId, lead, annotators: await Promise.all(joining) };
  });
}
