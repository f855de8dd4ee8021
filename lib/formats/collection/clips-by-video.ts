/** Each video with the clips that come from it, so that it is read, sent and stored once. */
export function clipsByVideo<Clip extends { video: string }>(clips: readonly Clip[]): Map<string, Clip[]> {
  const groups = new Map<string, Clip[]>();
  for (const clip of clips) {
    const group = groups.get(clip.video);
    if (group) group.push(clip);
    else groups.set(clip.video, [clip]);
  }
  return groups;
}
