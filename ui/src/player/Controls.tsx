import { useQueryClient } from "@tanstack/react-query";
import { Pause, Play, RotateCcw, RotateCw } from "lucide-react";
import type { ComponentProps } from "react";

import type { EpisodeRef } from "../api/client";
import { IconButton } from "../components/Button";
import { isLoaded, open, pause, resume, skip, SKIP_S, usePlayer } from "./player";

type PlayProps = Pick<ComponentProps<typeof IconButton>, "look" | "className"> & {
  episode: EpisodeRef & { title: string };
  /** Beside the player's own clock, it goes on with a look. In a list, it goes to the saved place. */
  inPlayer?: boolean;
};

export function PlayButton({ episode, look = "soft", className = "", inPlayer }: PlayProps) {
  const cache = useQueryClient();
  const loaded = usePlayer((state) => isLoaded(state, episode));
  const playing = usePlayer((state) => state.playing && loaded);
  const play = () => (inPlayer && loaded ? resume() : open(cache, episode));
  return (
    <IconButton
      look={look}
      className={`play ${className}`}
      icon={playing ? Pause : Play}
      label={`${playing ? "Pause" : "Play"} ${episode.title}`}
      onClick={playing ? pause : play}
    />
  );
}

export function SkipButton({ way, disabled }: { way: "back" | "forward"; disabled?: boolean }) {
  const seconds = Math.abs(SKIP_S[way]);
  return (
    <IconButton
      className={`skip skip-${way}`}
      icon={way === "back" ? RotateCcw : RotateCw}
      label={`Skip ${way} ${seconds} seconds`}
      data-seconds={seconds}
      disabled={disabled}
      onClick={() => skip(way)}
    />
  );
}
