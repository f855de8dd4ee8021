import type { Speech } from "./voice";

function timestamp(seconds: number): string {
  return new Date(Math.round(seconds * 1000)).toISOString().slice(11, 23);
}

export function writeVtt(speeches: Speech[]): string {
  const cues = speeches.map(
    ({ line, end }) => `${timestamp(line.at)} --> ${timestamp(end)}\n<v ${line.speaker.name}>${line.text}\n`,
  );
  return ["WEBVTT\n", ...cues].join("\n");
}
