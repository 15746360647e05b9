import createClient from "openapi-fetch";

import { inPlainWords } from "../text/refusals";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];
export const API = "/api/v1";

/** A refusal or failure, as a sentence to show. Status 0 means that the server did not answer. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

async function send(request: Request): Promise<Response> {
  const response = await fetch(request).catch(() => {
    throw new ApiError("Podmill did not answer. Check your connection, and that it is running.", 0);
  });
  if (response.ok) return response;
  // A proxy in front of the server answers with pages of its own.
  const body = (await response.json().catch(() => ({}))) as Partial<Schemas["Error"]>;
  const message = body.error ?? `The server answered with status ${response.status}.`;
  throw new ApiError(inPlainWords(message), response.status);
}

/** Every call rejects with an `ApiError` unless it succeeds. */
export const api = createClient<paths>({ baseUrl: location.origin + API, fetch: send });

export async function body<T>(reply: Promise<{ data?: T }>): Promise<T> {
  return (await reply).data as T;
}

export interface EpisodeRef {
  slug: string;
  episodeId: string;
}

export const ofFeed = (slug: string) => ({ params: { path: { slug } } });

export const ofEpisode = ({ slug, episodeId }: EpisodeRef) => ({
  params: { path: { slug, id: episodeId } },
});

export const keyOf = ({ slug, episodeId }: EpisodeRef) => `${slug}/${episodeId}`;
