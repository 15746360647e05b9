import { useQuery } from "@tanstack/react-query";
import { Check, Copy, Download } from "lucide-react";
import { useRef, useState } from "react";

import { api, body, keyOf, ofEpisode, type EpisodeRef, type Schemas } from "../api/client";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Loaded } from "./States";

/** In the times of the publisher's audio. */
export interface Stretch {
  start: number;
  end: number;
  sentences?: boolean;
}

interface Props {
  episode: EpisodeRef;
  stretch: Stretch;
}

export default function QuoteDialog({
  episode,
  stretch,
  onClose,
}: Props & { onClose: () => void }) {
  const params = { ...ofEpisode(episode).params, query: stretch };
  const quote = useQuery({
    queryKey: ["quote", keyOf(episode), stretch],
    queryFn: () => body(api.GET("/feeds/{slug}/episodes/{id}/quote", { params })),
  });
  return (
    <Dialog title="Quote" onClose={onClose}>
      <Loaded query={quote} what="the quote">
        {(loaded) => <Citation quote={loaded} />}
      </Loaded>
    </Dialog>
  );
}

function Citation({ quote }: { quote: Schemas["Quote"] }) {
  const text = useRef<HTMLQuoteElement>(null);
  const [copied, setCopied] = useState(false);

  function copy() {
    getSelection()?.selectAllChildren(text.current!);
    // The newer clipboard API exists only under HTTPS. If this fails too, the text stays selected.
    setCopied(document.execCommand("copy"));
  }

  return (
    <>
      <blockquote ref={text} dir="auto" className="spoken citation">
        {quote.citation}
      </blockquote>
      {quote.clipUrl && <audio className="clip" aria-label="Clip" controls src={quote.clipUrl} />}
      <div className="spread">
        <Button look="primary" icon={copied ? Check : Copy} aria-live="polite" onClick={copy}>
          {copied ? "Copied" : "Copy"}
        </Button>
        {quote.clipUrl && quote.clipIsFile && (
          <a className="button" href={quote.clipUrl} download>
            <Download />
            Save the clip
          </a>
        )}
      </div>
    </>
  );
}
