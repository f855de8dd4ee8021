import { useSyncExternalStore } from "react";
import videojs from "video.js/core.es.js";
import type Player from "video.js/dist/types/player";
import { Store } from "@/lib/client/store";
import type { ClipView } from "@/lib/pipeline/clip";
import { SeenTime } from "./seen-time";

export interface Stretch {
  start: number;
  end: number;
}

export interface PlaybackState {
  time: number;
  playing: boolean;
  rate: number;
  muted: boolean;
  /** Whether a stretch starts again when it ends. */
  looping: boolean;
  failed: boolean;
}

/** How much of a stretch has to be seen for it to count as played. */
const PLAYED_SHARE = 0.5;

/** They carry over from clip to clip. */
const preferences = { rate: 1, muted: false };

/** Where a video waits, loaded but out of sight, until its clip is shown. */
function wings(): HTMLElement {
  const found = document.getElementById("video-wings");
  return (
    found ??
    document.body.appendChild(
      Object.assign(document.createElement("div"), { id: "video-wings", hidden: true }),
    )
  );
}

/** In step with the video where the browser can tell: drawing the page more often than that shows nothing new. */
function onNextFrame(player: Player, then: () => void): () => void {
  const video = player.el().querySelector("video");
  if (video && "requestVideoFrameCallback" in video) {
    const frame = video.requestVideoFrameCallback(then);
    return () => video.cancelVideoFrameCallback(frame);
  }
  const frame = requestAnimationFrame(then);
  return () => cancelAnimationFrame(frame);
}

/** One clip's video, outside React: it can load before it is shown, and playing re-renders only what follows the time. */
export class Playback extends Store<PlaybackState> {
  /** For stepping; a usual rate stands in until the clip's own is known. */
  private frameRate = 25;
  private player: Player | undefined;
  /** The stretch that is playing, then those that follow it. */
  private stretches: readonly Stretch[] = [];
  private stopFollowing: (() => void) | undefined;
  private seen = new SeenTime();

  constructor(private readonly clip: Pick<ClipView, "videoUrl" | "contentType" | "duration">) {
    super({ time: 0, playing: false, looping: false, failed: false, ...preferences });
  }

  /** Starts fetching the video. */
  load(): Player {
    if (this.player) return this.player;
    const player = videojs(wings().appendChild(document.createElement("video-js")), {
      children: ["mediaLoader"],
      preload: "auto",
      playsinline: true,
      sources: [{ src: this.clip.videoUrl, type: this.clip.contentType }],
    });
    player.on(["play", "pause", "timeupdate", "seeking"], () => this.follow());
    player.on("loadedmetadata", () => this.applyPreferences());
    player.on("error", () => this.set({ failed: true, playing: false }));
    return (this.player = player);
  }

  /** Returns the function that takes it out of sight again. */
  showIn(holder: HTMLElement): () => void {
    const player = this.load();
    holder.append(player.el());
    this.applyPreferences();
    if (this.state.failed) this.reload();
    return () => {
      if (player.isDisposed()) return;
      player.pause();
      wings().append(player.el());
    };
  }

  dispose(): void {
    this.stopFollowing?.();
    this.player?.dispose();
    this.player = undefined;
    this.stretches = [];
    this.seen = new SeenTime();
    this.set({ time: 0, playing: false, looping: false, failed: false });
  }

  toggle(): void {
    if (this.player?.paused()) this.play();
    else this.player?.pause();
  }

  seek(time: number): void {
    this.stretches = [];
    this.moveTo(time);
  }

  /** To the middle of a frame, since a time on its edge may show either neighbour. */
  stepFrames(count: number): void {
    this.player?.pause();
    this.seek((Math.floor(this.state.time * this.frameRate + 1e-6) + count + 0.5) / this.frameRate);
  }

  setFrameRate(frameRate: number): void {
    this.frameRate = frameRate;
  }

  /** One after another, and then it stops, or loops. */
  playStretches(...stretches: Stretch[]): void {
    if (!stretches[0]) return;
    this.moveTo(stretches[0].start);
    this.stretches = stretches;
    this.play();
  }

  hasPlayed({ start, end }: Stretch): boolean {
    return this.seen.shareOf(start, end) >= PLAYED_SHARE;
  }

  setLooping(looping: boolean): void {
    this.set({ looping });
  }

  setPreferences(changes: Partial<typeof preferences>): void {
    Object.assign(preferences, changes);
    this.applyPreferences();
  }

  reload(): void {
    this.set({ failed: false });
    this.player?.error(null);
    this.player?.load();
  }

  private applyPreferences(): void {
    this.player?.playbackRate(preferences.rate);
    this.player?.muted(preferences.muted);
    this.set(preferences);
  }

  private play(): void {
    // It is refused when a pause or a new clip comes first, which is no failure.
    this.player?.play()?.catch(() => undefined);
  }

  private moveTo(time: number): void {
    const within = Math.max(0, Math.min(time, this.clip.duration));
    this.seen.jump();
    this.player?.currentTime(within);
    this.set({ time: within });
  }

  /** Every frame while playing: `timeupdate` alone comes too seldom to stop at the end of a stretch. */
  private follow(): void {
    this.stopFollowing?.();
    const { player } = this;
    if (!player) return;
    const time = player.currentTime() ?? 0;
    if (!player.seeking() && player.readyState() >= HTMLMediaElement.HAVE_CURRENT_DATA) this.seen.see(time);
    this.set({ time, playing: !player.paused() });

    const [stretch, ...rest] = this.stretches;
    if (stretch && (time >= stretch.end || player.ended())) {
      const loops = this.state.looping && stretch.start < Math.min(stretch.end, this.clip.duration);
      const next = loops ? [...rest, stretch] : rest;
      this.stretches = [];
      if (next.length > 0) this.playStretches(...next);
      else player.pause();
    }
    if (!player.paused()) this.stopFollowing = onNextFrame(player, () => this.follow());
  }
}

/** `select` returns a plain value; the component re-renders only when that changes. */
export function usePlayback<T extends string | number | boolean>(
  playback: Playback,
  select: (state: PlaybackState) => T,
): T {
  const read = (): T => select(playback.state);
  return useSyncExternalStore(playback.subscribe, read, read);
}
