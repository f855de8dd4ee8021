import { db } from "@/lib/platform/database/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { fieldsOf, type Person, type Values } from "@/lib/protocols/field";
import { withProse } from "@/lib/protocols/prose";
import type { EpisodeContext, EpisodeSummary, Protocol } from "@/lib/protocols/protocol";
import { type Actor, authorize } from "@/lib/team/access";
import { shownName } from "../models/archived-name";
import { protocolOf } from "../projects";
import { noteSighting } from "../sightings";
import { suggestionsIn, type SuggestionState } from "./progress";

export interface Suggestion {
  id: string;
  /** The field's label. */
  label: string;
  before: string;
  after: string;
  model: string;
  state: SuggestionState;
  /** The rules that the chain would break with these words, and does not break now. */
  findings: string[];
}

export interface PolishSheet {
  clip: string;
  chains: { id: string; summary: EpisodeSummary; suggestions: Suggestion[] }[];
}

function findingsFrom(
  protocol: Protocol,
  context: EpisodeContext,
  values: Values,
  field: string,
  text: string,
): string[] {
  const messagesOn = (each: Values): string[] => protocol.check(each, context).map(({ message }) => message);
  const standing = messagesOn(values);
  const changed = { ...values, [field]: withProse(values[field] ?? "", text) };
  return messagesOn(changed).filter((message) => !standing.includes(message));
}

/** One clip's suggestions, decided or not, in the order of the form. */
export async function getPolishSheet(actor: Actor, projectId: string, itemId: string): Promise<PolishSheet> {
  const { project } = await authorize(actor, projectId, "review");
  const item = await db().item.findFirst({ where: { id: itemId, projectId } });
  if (!item) throw new ExpectedError("not_found", "This project has no such clip.");
  await noteSighting(itemId, actor.id);

  const episodes = await db().episode.findMany({
    where: { itemId, polishes: { some: { state: { not: "unchanged" } } } },
    include: {
      resolution: { include: { roster: true } },
      polishes: { include: { run: { include: { model: true } } }, orderBy: { id: "asc" } },
    },
    orderBy: { position: "asc" },
  });
  const rows = await db().$queryRaw<{ id: string; state: SuggestionState }[]>`
    SELECT id, state FROM (${suggestionsIn(project)}) suggestion WHERE "itemId" = ${itemId}`;
  const states = new Map(rows.map(({ id, state }) => [id, state]));
  const { protocol, settings } = protocolOf(project);

  const chains = episodes.map(({ id: episodeId, resolution, polishes }) => {
    const values = fromJson<Values>(resolution?.values ?? {});
    const context = { settings, roster: fromJson<Person[]>(resolution?.roster.people ?? []) };
    const suggestions = fieldsOf(protocol.form(settings)).flatMap(({ key, label }) =>
      polishes.flatMap(({ id, field, before, after, run }) => {
        const state = states.get(id);
        if (field !== key || !state) return [];
        const findings = state === "pending" ? findingsFrom(protocol, context, values, key, after) : [];
        return { id, label, before, after, state, findings, model: run.model ? shownName(run.model) : "" };
      }),
    );
    return { id: episodeId, summary: protocol.summarize(values, context), suggestions };
  });
  return { clip: item.key, chains };
}
