/** Progress on its way to the server. It is kept on the device until the server has answered. */

import { api, ApiError, keyOf, ofEpisode, type EpisodeRef } from "../api/client";

interface Progress extends EpisodeRef {
  position: number;
  editionId: string | null;
  finished: boolean;
  atMs: number;
}

const TIMEOUT_MS = 5000;
let storageKey = "podmill.unsent";
let sending = Promise.resolve();

const unsent = () => JSON.parse(localStorage.getItem(storageKey) ?? "[]") as Progress[];
const keep = (all: Progress[]) => localStorage.setItem(storageKey, JSON.stringify(all));
const isAlike = (a: Progress, b: Progress) => keyOf(a) === keyOf(b) && a.finished === b.finished;

/** Listeners who share a browser must not get each other's progress. */
export function recordFor(listenerId: number): void {
  storageKey = `podmill.unsent.${listenerId}`;
}

export function record(
  { slug, episodeId, editionId }: EpisodeRef & Pick<Progress, "editionId">,
  position: number,
  finished = false,
): Promise<void> {
  const latest = { slug, episodeId, editionId, position, finished, atMs: Date.now() };
  keep([...unsent().filter((it) => !isAlike(it, latest)), latest]);
  return sendUnsent();
}

export const hasUnsent = () => unsent().length > 0;

/** One request at a time, oldest first. It never rejects: what fails waits for the next call. */
export const sendUnsent = () => (sending = sending.then(sendAll).catch(() => undefined));

async function sendAll(): Promise<void> {
  for (const progress of unsent()) {
    const { position, editionId, finished, atMs } = progress;
    // An age, unlike a time, holds even if this device's clock is wrong.
    const age = Math.max(0, Date.now() - atMs) / 1000;
    await api
      .PUT("/feeds/{slug}/episodes/{id}/position", {
        ...ofEpisode(progress),
        body: { position, editionId, finished, age },
        keepalive: true,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      })
      .catch((error: unknown) => {
        const isForGood = error instanceof ApiError && [400, 404].includes(error.status);
        if (!isForGood) throw error;
      });
    keep(unsent().filter((it) => !(isAlike(it, progress) && it.atMs === atMs)));
  }
}
