import { useQuery, useQueryClient } from "@tanstack/react-query";
import { lazy, useEffect } from "react";

import { meQuery } from "../api/queries";
import { Boundary } from "../shell/Boundary";
import { connect, usePlayer } from "./player";
import "./player.css";

const MiniPlayer = lazy(() => import("./MiniPlayer"));

/** The player's place in the shell. Its controls are loaded with the first episode. */
export function DockedPlayer() {
  const cache = useQueryClient();
  const listenerId = useQuery(meQuery).data?.id;
  const episode = usePlayer((state) => state.episode);
  useEffect(() => (listenerId ? connect(cache, listenerId) : undefined), [cache, listenerId]);
  return (
    episode && (
      <Boundary waiting={null}>
        <MiniPlayer episode={episode} />
      </Boundary>
    )
  );
}
