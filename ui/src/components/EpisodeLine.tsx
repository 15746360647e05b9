import type { ReactNode } from "react";
import { Link } from "wouter";

import type { EpisodeRef } from "../api/client";
import { episodePath } from "../routes";
import { ShowArtwork, ShowTitle } from "./Artwork";

interface Props {
  episode: EpisodeRef & { title: string };
  /** Follows the show's title. */
  detail?: string;
  /** The moment in the publisher's audio at which its page opens. */
  atS?: number | null;
  actions?: ReactNode;
  children?: ReactNode;
}

/** An episode in a list that mixes shows. */
export function EpisodeLine({ episode, detail, atS, actions, children }: Props) {
  return (
    <div className="row">
      <ShowArtwork slug={episode.slug} />
      <Link to={episodePath(episode) + (atS ? `?at=${atS}` : "")} className="row-link">
        <strong className="two-lines">{episode.title}</strong>
        <span className="meta one-line">
          <ShowTitle slug={episode.slug} />
          {detail && ` · ${detail}`}
        </span>
        {children}
      </Link>
      {actions && <div className="row-actions">{actions}</div>}
    </div>
  );
}
