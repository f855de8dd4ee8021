import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { readSubtitles } from "@/lib/formats/subtitles/read";
import { probeVideo } from "@/lib/platform/media/probe";
import { blueprintExchange } from "@/lib/protocols/blueprint/exchange";
import { blueprint } from "@/lib/protocols/blueprint/protocol";
import { readEpisodeFile } from "@/lib/protocols/episode-file";
import type { Span } from "@/lib/protocols/field";
import { DEFAULT_SETTINGS } from "@/lib/protocols/protocol";
import { closingTime } from "./scenes/closing-time";
import { resultsDay } from "./scenes/results-day";
import { theGift } from "./scenes/the-gift";

const CLIPS = path.join(import.meta.dirname, "clips");
const file = readEpisodeFile(readFileSync(path.join(import.meta.dirname, "drafts.jsonl")), blueprintExchange);
const drafts = file.records.map(({ record }) => record);

function cuesOf(clip: string) {
  return readSubtitles(readFileSync(path.join(CLIPS, `${clip}.vtt`))).cues;
}

function contextOf(clip: string) {
  return { settings: DEFAULT_SETTINGS, cues: cuesOf(clip) };
}

test("the clips and their subtitles come to under 3 MB", () => {
  const sizes = readdirSync(CLIPS).map((name) => statSync(path.join(CLIPS, name)).size);
  expect(sizes).toHaveLength(6);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(3_000_000);
});

describe.each([closingTime, theGift, resultsDay])("$id", (scene) => {
  const chains = drafts.filter(({ clip }) => clip === scene.id);
  const cues = cuesOf(scene.id);

  test("the committed subtitles are those of the script", () => {
    expect(cues.map(({ start, speaker, text }) => [start, speaker, text])).toEqual(
      scene.lines.map(({ at, speaker, text }) => [at, speaker.name, text]),
    );
  });

  test("the clip plays in a browser and holds both its anchors", async () => {
    const video = await probeVideo(path.join(CLIPS, `${scene.id}.mp4`));
    expect(video?.duration).toBeCloseTo(scene.duration, 0);
    expect(chains).toHaveLength(2);
    for (const { values } of chains) {
      const { start, end } = values.anchor as Span;
      expect(start).toBeGreaterThanOrEqual(0);
      expect(end).toBeLessThanOrEqual(video!.duration);
    }
  });

  test("every quoted line is spoken by the subject within the anchor", () => {
    for (const { values } of chains) {
      const anchor = values.anchor as Span;
      const spoken = cues
        .filter(({ start, end }) => anchor.start <= start && end <= anchor.end)
        .filter(({ speaker }) => (values.subject as string).includes(`(${speaker})`))
        .map(({ text }) => text);
      expect(spoken).toContain(anchor.text);
      expect(spoken.join(" ")).toContain((values.verbal_content as string).replaceAll('"', ""));
    }
  });
});

test("the drafts read cleanly and are all marked model-labelled", () => {
  expect(file.problems).toEqual([]);
  expect(drafts.map(({ metadata }) => metadata)).toEqual(Array(6).fill({ labelled_by: "model-labelled" }));
});

test("only the planted tactic breaks a rule, and a fix is offered", () => {
  const findings = drafts.flatMap(({ id, clip, values }) =>
    blueprint.check(values, contextOf(clip)).map(({ code, fixes }) => [id, code, fixes.length > 0]),
  );
  expect(findings).toEqual([["results-day-c1", "tactic", true]]);
});

test("only the planted event gives an answer away", () => {
  const leaks = drafts.flatMap(({ id, clip, values }) =>
    blueprint
      .pairs(values, contextOf(clip))
      .flatMap((pair) =>
        blueprint
          .findLeaks(pair, pair.wording)
          .map(({ knownKey, start, end }) => [id, pair.key, knownKey ?? pair.wording.slice(start, end)]),
      ),
  );
  expect(leaks).toEqual([["the-gift-c2", "T1", "happiness"]]);
});
