import { cookies } from "next/headers";
import NextAuth from "next-auth";
import type { NextRequest } from "next/server";
import { authOptions } from "@/lib/team/auth-options";

async function handle(
  request: NextRequest,
  context: { params: Promise<{ nextauth: string[] }> },
): Promise<Response> {
  const isHttps = request.headers.get("x-forwarded-proto") === "https";
  return NextAuth(request, context, authOptions(await cookies(), isHttps)) as Promise<Response>;
}

export { handle as GET, handle as POST };
