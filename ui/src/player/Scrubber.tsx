import { useQueryClient } from "@tanstack/react-query";
import type { CSSProperties } from "react";

import { clock } from "../text/format";
import { isLoaded, open, seek, setSpeed, stayHere, usePlayer, type Detail } from "./player";
import { SEEK_SLACK_S, toOriginalTime } from "./timeline";

export const SPEEDS = [0.8, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3];

/** Where the listener is in this episode, whether or not it is the one playing. */
export const useTimeIn = (episode: Detail) =>
  usePlayer((state) => (isLoaded(state, episode) ? state.timeS : episode.position));

export const chapterAt = (episode: Detail, timeS: number) =>
  episode.chapters.findLast(({ start }) => start <= timeS + SEEK_SLACK_S);

export function Scrubber({ episode }: { episode: Detail }) {
  const cache = useQueryClient();
  const loaded = usePlayer((state) => isLoaded(state, episode));
  const looking = usePlayer((state) => !!state.look);
  const timeS = useTimeIn(episode);
  const lengthS = Math.max(episode.duration ?? 0, timeS);

  function go(toS: number) {
    if (!loaded) return open(cache, episode, toOriginalTime(episode.removed, toS));
    seek(toS);
    if (looking) stayHere();
  }

  return (
    <div>
      <input
        type="range"
        className="scrubber"
        aria-label="Position"
        aria-valuetext={`${clock(timeS)} of ${clock(lengthS)}`}
        max={Math.floor(lengthS)}
        value={Math.floor(timeS)}
        style={{ "--played": `${(100 * timeS) / (lengthS || 1)}%` } as CSSProperties}
        onChange={({ target }) => go(target.valueAsNumber)}
      />
      <div className="spread meta times">
        <span>{clock(timeS)}</span>
        <span className="one-line">{chapterAt(episode, timeS)?.title}</span>
        <span>−{clock(lengthS - timeS)}</span>
      </div>
    </div>
  );
}

export function SpeedSelect() {
  const speed = usePlayer((state) => state.speed);
  return (
    <select
      className="button plain speed"
      aria-label="Speed"
      value={speed}
      onChange={({ target }) => setSpeed(Number(target.value))}
    >
      {SPEEDS.map((option) => (
        <option key={option} value={option}>
          {option}×
        </option>
      ))}
    </select>
  );
}
