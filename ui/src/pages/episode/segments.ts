import { api, body, ofEpisode, type EpisodeRef } from "../../api/client";
import type { Segment } from "./script";

/** The whole transcript, with its ads, in the publisher's times. */
export async function readSegments(episode: EpisodeRef): Promise<Segment[]> {
  const params = { ...ofEpisode(episode).params, query: { original: true } };
  const reply = await body(api.GET("/feeds/{slug}/episodes/{id}/transcript", { params }));
  return (reply as { segments: Segment[] }).segments;
}
