"use client";

import type { ReactNode } from "react";
import { reachOf } from "@/lib/client/reach";
import { Section } from "../shell/section";
import { useOrigin } from "../ui/use-origin";
import { ReachNotice } from "./reach-notice";

interface Way {
  title: string;
  intro: string;
  steps: { text: string; command?: string }[];
}

const DEFAULT_PORT = "3000";

/** Only an address on this machine, with no proxy in between, tells the server's own port. */
function portOf(origin: string | undefined): string {
  if (!origin?.startsWith("http:") || reachOf(origin) !== "this machine") return DEFAULT_PORT;
  return new URL(origin).port || DEFAULT_PORT;
}

const waysAt = (port: string): Way[] => [
  {
    title: "From anywhere, with HTTPS",
    intro:
      "For a real study, and for participants who come by a link. It needs a host name and its certificate, which your IT desk can give you.",
    steps: [
      {
        text: "Install nginx on the machine that runs Undertone. Put your host name and certificate into deploy/nginx.conf, which comes with Undertone, and give nginx that file.",
        command: "sudo cp deploy/nginx.conf /etc/nginx/conf.d/undertone.conf\nsudo nginx -s reload",
      },
      {
        text: "Start Undertone again on the same data folder, and tell it of the proxy.",
        command: "UNDERTONE_PROXIES=1 undertone serve",
      },
      { text: "Open the site at its https:// address, and make the links there." },
    ],
  },
  {
    title: "Through SSH",
    intro:
      "For colleagues who can already log in to the machine. It is encrypted, and nothing on the machine changes.",
    steps: [
      {
        text: "Each person runs this on their own computer, and leaves it running.",
        command: `ssh -N -L ${port}:127.0.0.1:${port} NAME@MACHINE`,
      },
      { text: `Links that begin with http://127.0.0.1:${port} then work for them as they do for you.` },
    ],
  },
  {
    title: "On a network that you trust",
    intro: "For one room, or a VPN. Nothing is encrypted.",
    steps: [
      {
        text: "Start Undertone again on the same data folder, so that other computers can reach it.",
        command: "undertone serve --host 0.0.0.0",
      },
      {
        text: "Open the site under the machine’s name on that network, as in http://lab-desk:3000, and make the links there.",
      },
    ],
  },
];

export function TeamAccess(): ReactNode {
  const ways = waysAt(portOf(useOrigin()));
  return (
    <>
      <ReachNotice isOnGuide />
      {ways.map(({ title, intro, steps }) => (
        <Section key={title} title={title} intro={intro}>
          <ol className="flex max-w-3xl list-decimal flex-col gap-3 pl-5">
            {steps.map(({ text, command }) => (
              <li key={text}>
                {text}
                {command && (
                  <pre className="mt-1.5 rounded-lg border px-3 py-2 text-sm whitespace-pre-wrap wrap-anywhere select-all">
                    {command}
                  </pre>
                )}
              </li>
            ))}
          </ol>
        </Section>
      ))}
      <p className="text-sm text-muted">
        In a checkout, write <code>npm start --</code> for <code>undertone serve</code>. The manual’s page on
        deployment covers Docker and several machines.
      </p>
    </>
  );
}
