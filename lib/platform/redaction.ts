import querystring from "node:querystring";

const HIDDEN = "[hidden]";
const MAX_DEPTH = 6;
/** A shorter secret is a placeholder, and hiding it would tear up ordinary words. */
const MIN_SECRET_LENGTH = 8;

const SECRET_NAME = /password|secret|token|key$|cookie|authorization/i;

const SECRET_SHAPES = [
  // The user and password of an address.
  /(?<=:\/\/)[^\s/]+(?=@)/g,
  /(?<=\b(?:Bearer|Basic) )[\w.~+/=-]{16,}/g,
  // A link's or a token's 32 random characters. Ids and hashes have no capitals.
  /(?<![\w-])(?:undertone_)?(?=[\w-]{0,31}[A-Z])(?=[\w-]{0,31}[\d_-])[\w-]{32}(?![\w-])/g,
  /(?<=\/(?:join|reset|study)\/|undertone_)[\w-]{32}/g,
  // The sign-in cookie, a participant's pass, and a password's hash.
  /\beyJ[\w.-]{30,}/g,
  /(?<=[\da-f]{12}\.)[\w-]{43}/g,
  /\$argon2\S+/g,
];

// On the global object, because the web process holds several copies of this module.
const shared = globalThis as { undertoneSecrets?: Set<string> };
const known = (shared.undertoneSecrets ??= new Set());

/** For a secret of no particular shape, such as a model's key. */
export function keepOutOfLog(secret: string | undefined): void {
  if (secret && secret.length >= MIN_SECRET_LENGTH) known.add(secret);
}

let environmentRead: string | undefined;

/** Again when the database's address changes, since the launcher settles it and the secret after its start. */
function learnEnvironment(): void {
  const address = process.env.DATABASE_URL ?? "";
  if (address === environmentRead) return;
  environmentRead = address;
  for (const [name, value] of Object.entries(process.env)) if (SECRET_NAME.test(name)) keepOutOfLog(value);
  if (!URL.canParse(address)) return;
  const { password, searchParams } = new URL(address);
  for (const form of [password, querystring.unescape(password), searchParams.get("password") ?? ""])
    keepOutOfLog(form);
}

function redactedText(text: string): string {
  let rest = text;
  for (const secret of known) rest = rest.replaceAll(secret, HIDDEN);
  for (const shape of SECRET_SHAPES) rest = rest.replace(shape, HIDDEN);
  return rest;
}

/** Only these members: drivers and SDKs hang rows, headers and whole connections on their errors. */
function summaryOf(error: Error & { code?: unknown; digest?: unknown }): object {
  const { name, code, digest, cause } = error;
  // Prisma prints a faulty call's arguments above its last line.
  const message = name === "PrismaClientValidationError" ? error.message.split("\n").at(-1) : error.message;
  const stack = error.stack?.split("\n").filter((line) => /^\s+at /.test(line));
  return {
    type: name,
    message,
    code,
    digest,
    stack: stack?.map((line) => line.trim()),
    cause: cause instanceof Error ? cause : undefined,
  };
}

function redactedAt(depth: number, value: unknown): unknown {
  if (typeof value === "string") return redactedText(value);
  if (typeof value !== "object" || value === null || value instanceof Date) return value;
  if (depth > MAX_DEPTH) return HIDDEN;
  if (Array.isArray(value)) return value.map((each) => redactedAt(depth + 1, each));
  const members = Object.entries(value instanceof Error ? summaryOf(value) : value);
  return Object.fromEntries(
    members.map(([name, member]) => [name, SECRET_NAME.test(name) ? HIDDEN : redactedAt(depth + 1, member)]),
  );
}

/** A copy that is fit for the log. */
export function redacted(value: unknown): unknown {
  learnEnvironment();
  return redactedAt(0, value);
}
