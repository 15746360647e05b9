import { Check, CircleDashed, Download, ListEnd, ListStart, RotateCw } from "lucide-react";

import { actOn, changeFeed, KEPT_READY, setHeard } from "../../api/changes";
import { API } from "../../api/client";
import { useFeed } from "../../api/queries";
import { Menu } from "../../components/Dialog";
import { useAction } from "../../components/Notices";
import { PlayButton, SkipButton } from "../../player/Controls";
import { isLoaded, isPlayable, usePlayer, type Detail } from "../../player/player";
import { putUpNext } from "../../player/queries";
import { Scrubber, SpeedSelect } from "../../player/Scrubber";

export function Deck({ episode }: { episode: Detail }) {
  const loaded = usePlayer((state) => isLoaded(state, episode));
  if (!isPlayable(episode)) return null;
  return (
    <div>
      <Scrubber episode={episode} />
      <div className="transport">
        <SpeedSelect />
        <SkipButton way="back" disabled={!loaded} />
        <PlayButton episode={episode} look="primary" className="large" inPlayer />
        <SkipButton way="forward" disabled={!loaded} />
        <EpisodeMenu episode={episode} />
      </div>
    </div>
  );
}

function EpisodeMenu({ episode }: { episode: Detail }) {
  const { heard, status } = episode;
  const mark = useAction(
    () => setHeard(episode, !heard),
    `Marked as ${heard ? "unheard" : "heard"}`,
  );
  const list = useAction(() => putUpNext(episode), "Added to Up next");
  const redo = useAction(() => actOn(episode, "reprocess"), "Added to the queue");
  const listenAhead = useFeed(episode.slug)?.listenAhead || KEPT_READY;
  const goOn = { queueOrder: "oldest_first", listenFrom: episode.episodeId, listenAhead } as const;
  const start = useAction(() => changeFeed(episode.slug, goOn), "The show goes on from here");

  function download() {
    const href = `${API}/feeds/${episode.slug}/episodes/${episode.episodeId}/transcript?format=txt`;
    Object.assign(document.createElement("a"), { href, download: `${episode.title}.txt` }).click();
  }

  return (
    <Menu
      title={episode.title}
      items={[
        { label: "Add to Up next", icon: ListEnd, run: () => list.mutate() },
        {
          label: heard ? "Mark as unheard" : "Mark as heard",
          icon: heard ? CircleDashed : Check,
          run: () => mark.mutate(),
        },
        { label: "Listen in order from here", icon: ListStart, run: () => start.mutate() },
        !!episode.transcriptSource && {
          label: "Download the transcript",
          icon: Download,
          run: download,
        },
        status === "completed" && {
          label: "Prepare again from scratch",
          icon: RotateCw,
          run: () => redo.mutate(),
        },
      ]}
    />
  );
}
