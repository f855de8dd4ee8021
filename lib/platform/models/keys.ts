import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { config } from "../config";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const HIDDEN = "[key]";
/** This many of a key's characters in a row are taken for the key. */
const TELLING_LENGTH = 8;
/** A shorter key is a placeholder such as "ollama", which a reply may use as a word. */
const REAL_KEY_LENGTH = 12;

/** The secret signs sessions too, so keys get a key of their own from it. */
function cipherKey(): Buffer {
  return Buffer.from(hkdfSync("sha256", config.secret, "", "undertone model keys", 32));
}

export function encryptKey(key: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, cipherKey(), nonce);
  const sealed = Buffer.concat([cipher.update(key, "utf8"), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), sealed]).toString("base64");
}

/** Undefined where it was stored under another secret, or has been altered. */
export function decryptKey(stored: string): string | undefined {
  const bytes = Buffer.from(stored, "base64");
  const key = cipherKey();
  try {
    const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const sealed = bytes.subarray(NONCE_BYTES + TAG_BYTES);
    return Buffer.concat([decipher.update(sealed), decipher.final()]).toString("utf8");
  } catch {
    return undefined;
  }
}

function holdsPartOf(key: string, word: string): boolean {
  if (key.length < TELLING_LENGTH) return word.split(/[^\w-]/).includes(key) || word === key;
  for (let start = 0; start + TELLING_LENGTH <= key.length; start++) {
    if (word.includes(key.slice(start, start + TELLING_LENGTH))) return true;
  }
  return false;
}

/** For a provider's error text, which may echo the key whole, shortened, or masked as `sk-ab***yz`. */
export function withoutKeyParts(text: string, key: string | undefined): string {
  if (!key) return text;
  return withoutKey(text, key).replace(/[^\s"'`]+/g, (word) =>
    holdsPartOf(key, word) || /\w(\*{3,}|\.{3}|…)\w/.test(word) ? HIDDEN : word,
  );
}

/** For a model's reply, of which nothing else may change. */
export function withoutKey(text: string, key: string | undefined): string {
  return key && key.length >= REAL_KEY_LENGTH ? text.replaceAll(key, HIDDEN) : text;
}
