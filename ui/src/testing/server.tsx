/** A stand-in for the API, for the states that a real server is hard to put into. */

import { QueryClientProvider } from "@tanstack/react-query";
import { render } from "@testing-library/react";
import type { ReactNode } from "react";
import { onTestFinished, vi } from "vitest";

import { createCache } from "../api/cache";
import { API } from "../api/client";
import { Notices } from "../components/Notices";

type Handler = (sent: never, query: URLSearchParams) => unknown;

export const refusal = (status: number, error: string) =>
  Response.json({ error, status }, { status });

/** Answers routes such as "GET /feeds". Returns the changes sent, as they arrive. */
export function serve(routes: Record<string, Handler>) {
  const changes: [route: string, sent: unknown][] = [];
  vi.stubGlobal("fetch", async (request: Request) => {
    const { pathname, searchParams } = new URL(request.url);
    const route = `${request.method} ${pathname.replace(API, "")}`;
    const sent: unknown = JSON.parse((await request.text()) || "null");
    if (request.method !== "GET" && !route.endsWith("/preview")) changes.push([route, sent]);
    const reply = await (routes[route] ?? (() => refusal(404, route)))(sent as never, searchParams);
    return reply instanceof Response ? reply : Response.json(reply ?? {});
  });
  return changes;
}

export function show(page: ReactNode) {
  const cache = createCache();
  onTestFinished(() => cache.clear());
  return render(
    <QueryClientProvider client={cache}>
      {page}
      <Notices />
    </QueryClientProvider>,
  );
}

export function settingsReply(chosen: Record<string, unknown> = {}) {
  const values = {
    queueOrder: "queued",
    queueFreshBoost: 5,
    queueManualBoost: 20,
    queueBulkBoost: 0,
    processingMode: "remove_ads",
    speechModel: "default",
    labelSpeakers: true,
    secondDownload: false,
    sponsorAction: "remove",
    crossPromotionAction: "remove",
    selfPromotionAction: "keep",
    introAction: "keep",
    outroAction: "keep",
    listUnready: false,
    titleSkipPatterns: [],
    skipEpisodeTypes: null,
    minDurationSeconds: 0,
    ...chosen,
  };
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
}

export const labelsOf = (select: HTMLSelectElement) => [...select.options].map(({ text }) => text);

export const descriptionOf = (control: Element) =>
  (control.getAttribute("aria-describedby") ?? "")
    .split(" ")
    .map((id) => document.getElementById(id)?.textContent)
    .join(" ");
