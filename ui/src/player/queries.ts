import { queryOptions } from "@tanstack/react-query";

import { api, body, keyOf, ofEpisode, type EpisodeRef } from "../api/client";
import { sendUnsent } from "./progress";

const UP_NEXT = "/feeds/{slug}/episodes/{id}/up-next";

export const listsQuery = queryOptions({
  queryKey: ["player"],
  queryFn: () => body(api.GET("/player")),
});

export const followingQuery = (episode: EpisodeRef) =>
  queryOptions({
    queryKey: ["following", keyOf(episode)],
    queryFn: async () => {
      // Or the episode that has just ended could still be in Up next.
      await sendUnsent();
      const path = "/feeds/{slug}/episodes/{id}/following";
      return (await body(api.GET(path, ofEpisode(episode)))).episode;
    },
    gcTime: 0,
  });

/** Without an index, it goes last. */
export const putUpNext = (episode: EpisodeRef, index?: number) =>
  api.PUT(UP_NEXT, { ...ofEpisode(episode), body: { index } });

export const removeUpNext = (episode: EpisodeRef) => api.DELETE(UP_NEXT, ofEpisode(episode));
