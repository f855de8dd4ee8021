import type { Provider } from "../database/generated/client";

export interface ImageSize {
  width: number;
  height: number;
}

const CHARACTERS_PER_TOKEN = 4;
/** Kana, Chinese characters and Hangul. */
const DENSE_SCRIPTS = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g;

export const TEXT_RULE =
  "Text counts as a token for four characters, or for one of Chinese, Japanese or Korean.";

export function textTokens(text: string): number {
  const dense = text.match(DENSE_SCRIPTS)?.length ?? 0;
  return Math.ceil(dense + (text.length - dense) / CHARACTERS_PER_TOKEN);
}

export const VIDEO_RULE = "A video counts as 258 tokens a frame and 32 a second of sound, as for Gemini 2.5.";

export function videoTokens(seconds: number, fps: number): number {
  return Math.round(seconds * (258 * fps + 32));
}

function scaled({ width, height }: ImageSize, factor: number): ImageSize {
  return { width: Math.round(width * factor), height: Math.round(height * factor) };
}

function squaresIn({ width, height }: ImageSize, side: number): number {
  return Math.ceil(width / side) * Math.ceil(height / side);
}

function sidesOf({ width, height }: ImageSize): { long: number; short: number } {
  return { long: Math.max(width, height), short: Math.min(width, height) };
}

/** As each provider documents it. Some of their models count otherwise. */
export const IMAGE_RULES: Readonly<Record<Provider, { words: string; tokens: (size: ImageSize) => number }>> =
  {
    openai: {
      words: "A frame counts as 85 tokens and 170 for each 512-pixel tile, as for GPT-4o.",
      tokens(size) {
        const { long, short } = sidesOf(size);
        return 85 + 170 * squaresIn(scaled(size, Math.min(1, 2048 / long, 768 / short)), 512);
      },
    },
    gemini: {
      words: "A frame counts as 258 tokens for each tile, as for Gemini 2.5.",
      tokens(size) {
        const { long, short } = sidesOf(size);
        const tile = Math.min(768, Math.max(256, Math.floor(short / 1.5)));
        return 258 * (long <= 384 ? 1 : squaresIn(size, tile));
      },
    },
    anthropic: {
      words: "A frame counts as a token for 750 pixels, up to 1,600.",
      tokens: ({ width, height }) => Math.min(1600, Math.ceil((width * height) / 750)),
    },
    compatible: {
      words: "A frame counts as a token for each 28-pixel square, as for Qwen2.5-VL.",
      tokens: (size) => squaresIn(size, 28),
    },
  };

/** A frame of a video, with its longer side at `frameSize`. A video of unknown shape is taken as 16:9. */
export function frameOf(
  video: { width: number | null; height: number | null },
  frameSize: number,
): ImageSize {
  const { width, height } = video;
  const shape = width && height ? { width, height } : { width: 16, height: 9 };
  return scaled(shape, frameSize / sidesOf(shape).long);
}
