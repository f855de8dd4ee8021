import { CORRECTIONS } from "./first-block";
import type { Samples } from "./samples";
import type { Site } from "./site";
import { Tab } from "./tab";
import type { Yardstick } from "./yardstick";

const BURST_MS = 1000;
const SINGLE_SAVES_A_CLIP = 12;

async function savesPerSecond(savers: readonly (() => Promise<unknown>)[]): Promise<number> {
  const began = performance.now();
  let saves = 0;
  await Promise.all(
    savers.map(async (save) => {
      for (; performance.now() - began < BURST_MS; saves++) await save();
    }),
  );
  return saves / ((performance.now() - began) / 1000);
}

/** Every annotator saves verdicts on a clip of their own as fast as they are answered, then the yardstick's do. */
export async function saveTogether(site: Site, yardstick: Yardstick, samples: Samples): Promise<void> {
  const tabs: Tab[] = [];
  for (const annotator of site.annotators) tabs.push(await Tab.open(annotator, site.projectId));
  samples.add("saves_per_s", await savesPerSecond(tabs.map((tab) => () => tab.toggle())));
  samples.add("yardstick_per_s", await savesPerSecond(yardstick.savers));
}

async function judge(tab: Tab, yardstick: Yardstick, samples: Samples): Promise<void> {
  for (const change of tab.verdicts(CORRECTIONS).slice(0, SINGLE_SAVES_A_CLIP)) {
    await samples.time("save", () => tab.send([change]));
    await samples.time("yardstick", yardstick.save);
  }
  await tab.send(tab.verdicts(CORRECTIONS));
}

/** One annotator verifies two clips. After the first they claim the next; after the second it was fetched ahead. */
export async function verifyTwoClips(site: Site, yardstick: Yardstick, samples: Samples): Promise<void> {
  const { projectId, annotators } = site;
  const [annotator = site.lead] = annotators;
  const first = await Tab.open(annotator, projectId);
  await judge(first, yardstick, samples);
  const second = await samples.time("next", async () => {
    await samples.time("submit", () => first.submit());
    return samples.time("claim", () => Tab.open(annotator, projectId));
  });

  const third = await samples.time("reservation", () => Tab.open(annotator, projectId, "reservation"));
  await judge(second, yardstick, samples);
  await samples.time("next_fetched_ahead", async () => {
    await second.submit();
    await samples.time("start", () => third.start());
  });
}
