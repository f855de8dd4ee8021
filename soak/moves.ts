import { randomId } from "@/lib/client/random-id";
import type { OpenAssignment } from "@/lib/client/sitting";
import type { Intent } from "@/lib/client/undo";
import { type Field, fieldsOf } from "@/lib/protocols/field";
import { obstaclesTo } from "@/lib/protocols/readiness";
import { protocolById } from "@/lib/protocols/registry";
import { type Annotation, unjudgedFields, verdictFor } from "@/lib/protocols/verdict";
import type { Random } from "@/lib/stats/random";
import { oneOf } from "./chance";

interface Scene extends OpenAssignment {
  chain: Annotation;
  random: Random;
}

const MOST_ACCEPTED_AT_ONCE = 8;

function formOf({ assignment }: OpenAssignment): Field[] {
  return fieldsOf(protocolById(assignment.protocol).form(assignment.settings));
}

function rewrite({ sheet, chain, random }: Scene): void {
  const text = `They talk for the ${Math.floor(random() * 1000)}th time.`;
  const verdict = verdictFor(chain.draft?.event, text);
  sheet.change([{ type: "verdict", episodeId: chain.id, field: "event", verdict }]);
}

function cite({ sheet, chain, random }: Scene): void {
  const start = Math.floor(random() * 10);
  const evidence = { start, end: start + 1 };
  sheet.change([{ type: "evidence", episodeId: chain.id, field: "event", evidence, cited: true }]);
}

function addChain({ sheet, chain }: Scene): void {
  const episodeId = randomId();
  const copied = ["subject", "anchor", "coarse_category"].map((field): Intent => ({
    type: "verdict",
    episodeId,
    field,
    verdict: verdictFor(undefined, chain.draft?.[field]),
  }));
  sheet.change([{ type: "addEpisode", episodeId }, ...copied]);
}

function reject({ sheet }: OpenAssignment, episodeId: string): void {
  sheet.change([{ type: "rejectEpisode", episodeId, reason: "Nobody feels anything here." }]);
}

/** The one edit that adds to what is stored, so that applying it twice would show. */
function reportTime({ sheet, chain, random }: Scene): void {
  const activeMs = 1 + Math.floor(random() * 5000);
  sheet.report({ type: "activity", episodeId: chain.id, activeMs, anchorPlayed: random() < 0.5 });
}

function undoAndRedo({ sheet }: Scene): void {
  sheet.undo();
  sheet.redo();
}

/** Each with its chance at a move. Every other move gets on with the form. */
const DETOURS: readonly [number, (scene: Scene) => unknown][] = [
  [0.12, reportTime],
  [0.08, rewrite],
  [0.05, cite],
  [0.05, ({ sheet }) => sheet.undo()],
  [0.03, undoAndRedo],
  [0.02, addChain],
  [0.01, (scene) => reject(scene, scene.chain.id)],
];

/** False where nothing is left in the way of submitting. */
function getOn(open: OpenAssignment, random: Random): boolean {
  const { assignment, sheet } = open;
  const { answers } = sheet.state;
  const context = {
    settings: assignment.settings,
    duration: assignment.clip.duration,
    roster: answers.roster,
  };
  const [obstacle] = obstaclesTo(answers, protocolById(assignment.protocol), context);
  const chain = answers.annotations.find(({ id }) => id === obstacle?.episodeId);
  if (!chain) return false;
  const fields = unjudgedFields(formOf(open), chain).slice(0, 1 + random() * MOST_ACCEPTED_AT_ONCE);
  if (fields.length === 0) reject(open, chain.id);
  sheet.change(
    fields.map(({ key }) => ({
      type: "verdict",
      episodeId: chain.id,
      field: key,
      verdict: { kind: "accepted" },
    })),
  );
  return true;
}

/** Does one thing to the clip on screen, or returns false where it is ready to be handed in. */
export function makeMove(open: OpenAssignment, random: Random): boolean {
  const drafted = open.sheet.state.answers.annotations.filter(({ draft }) => draft !== null);
  const chain = oneOf(drafted, random);
  let lot = random();
  const detour = DETOURS.find(([chance]) => (lot -= chance) < 0)?.[1];
  if (!detour || !chain) return getOn(open, random);
  detour({ ...open, chain, random });
  return true;
}
