import net from "node:net";
import { ExpectedError } from "@/lib/platform/errors";
import { isKey } from "./store";

export interface S3Settings {
  endpoint: URL;
  bucket: string;
  /** Empty, or ending in a slash. */
  prefix: string;
  region: string;
  /** Whether the bucket is named in the path, and not in the host. */
  isPathStyle: boolean;
  credentials: { accessKeyId: string; secretAccessKey: string; sessionToken?: string };
}

const NAMES = [
  "BUCKET",
  "ENDPOINT",
  "ACCESS_KEY_ID",
  "SECRET_ACCESS_KEY",
  "SESSION_TOKEN",
  "REGION",
  "PREFIX",
  "PATH_STYLE",
] as const;
type Name = (typeof NAMES)[number];

/** Compose files pass on an unset variable as an empty one. */
function setting(name: Name): string | undefined {
  const value = process.env[`UNDERTONE_S3_${name}`]?.trim();
  return value === "" ? undefined : value;
}

/** Never with the value, which may be a secret in the wrong place. */
function wrong(name: Name, fault: string): ExpectedError {
  return new ExpectedError("unavailable", `UNDERTONE_S3_${name} ${fault}`);
}

function required(name: Name, shape: RegExp, fault: string): string {
  const value = setting(name);
  if (value === undefined) {
    throw wrong(name, "is not set. Set it to keep media in a bucket, or unset every UNDERTONE_S3_ variable.");
  }
  if (!shape.test(value)) throw wrong(name, fault);
  return value;
}

function readEndpoint(): URL {
  const fault =
    "must look like https://s3.example.org or http://HOST:PORT, with no bucket, path or password.";
  const text = required("ENDPOINT", /^https?:\/\/[^/@?#\s]+\/?$/i, fault);
  if (!URL.canParse(text)) throw wrong("ENDPOINT", fault);
  return new URL(text);
}

function readPrefix(): string {
  const prefix = setting("PREFIX")?.replace(/^\/+|\/+$/g, "");
  if (!prefix) return "";
  if (isKey(prefix)) return `${prefix}/`;
  throw wrong(
    "PREFIX",
    "must look like lab/undertone: letters, digits, - and _, with a slash between folders.",
  );
}

function readPathStyle({ hostname }: URL): boolean {
  const text = setting("PATH_STYLE")?.toLowerCase() ?? "true";
  if (text === "true" || text === "1") return true;
  if (text !== "false" && text !== "0") throw wrong("PATH_STYLE", "must be true or false.");
  if (net.isIP(hostname.replace(/^\[|]$/g, "")) === 0) return false;
  throw wrong("PATH_STYLE", "must be true where the endpoint is an IP address.");
}

/**
 * Undefined where media stays in the data folder. These variables are the only source of an address or a key: there
 * is no default host, and AWS's own variables, files and metadata service are never asked.
 */
export function s3Settings(): S3Settings | undefined {
  if (NAMES.every((name) => setting(name) === undefined)) return undefined;
  const bucket = required("BUCKET", /^[a-z\d][\w.-]*$/i, "must be the bucket's name alone, such as clips.");
  const endpoint = readEndpoint();
  const key = (name: Name): string => required(name, /^[!-~]+$/, "has a space or a character outside ASCII.");
  return {
    endpoint,
    bucket,
    prefix: readPrefix(),
    region: setting("REGION") ? required("REGION", /^[\w-]+$/, "must look like eu-central-1.") : "us-east-1",
    isPathStyle: readPathStyle(endpoint),
    credentials: {
      accessKeyId: key("ACCESS_KEY_ID"),
      secretAccessKey: key("SECRET_ACCESS_KEY"),
      sessionToken: setting("SESSION_TOKEN") && key("SESSION_TOKEN"),
    },
  };
}
