import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus, SearchX, Sparkles, Upload } from "lucide-react";
import { useState, type FormEvent } from "react";
import { Link, useLocation } from "wouter";

import { api, body, type Schemas } from "../../api/client";
import { Artwork } from "../../components/Artwork";
import { Button, FileButton, IconButton } from "../../components/Button";
import { SearchBox } from "../../components/Inputs";
import { Empty, Loaded, Refusal } from "../../components/States";
import { showPath } from "../../routes";
import { count, dotted } from "../../text/format";
import { feedAddress } from "./address";
import { importOpml } from "./importing";
import { WhereToStart, type Candidate } from "./WhereToStart";

export function AddShow() {
  const [text, setText] = useState("");
  const [name, setName] = useState("");
  const [candidate, setCandidate] = useState<Candidate>();
  const sourceUrl = feedAddress(text);

  // Nothing is sent while typing: half of a private feed's address must never reach the directory.
  function submit(event: FormEvent) {
    event.preventDefault();
    if (sourceUrl) setCandidate({ sourceUrl });
    else setName(text.trim());
  }

  return (
    <>
      <form className="text-field" role="search" onSubmit={submit}>
        <div className="spread">
          <SearchBox
            label="Name or feed address"
            aria-describedby="add-help"
            value={text}
            onChange={setText}
            required
          />
          <Button type="submit" look="primary">
            {sourceUrl ? "Add" : "Search"}
          </Button>
        </div>
        <p id="add-help" className="meta">
          Names are looked up in Apple’s directory.
        </p>
      </form>
      {name && <Directory name={name} onChoose={setCandidate} />}
      <OtherWays />
      {candidate && <WhereToStart {...candidate} onClose={() => setCandidate(undefined)} />}
    </>
  );
}

function Directory({ name, onChoose }: { name: string; onChoose: (show: Candidate) => void }) {
  const query = useQuery({
    queryKey: ["directory", name],
    queryFn: () => body(api.GET("/directory/search", { params: { query: { q: name } } })),
    staleTime: "static",
    gcTime: 0,
  });
  return (
    <Loaded query={query} what="the directory">
      {({ results }) =>
        results.length === 0 ? (
          <Empty icon={SearchX} title="No show by that name">
            Try fewer words, or paste the feed’s address.
          </Empty>
        ) : (
          <ul className="divided">
            {results.map((show, index) => (
              <Listed key={index} show={show} onChoose={() => onChoose(show)} />
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}

function Listed({ show, onChoose }: { show: Schemas["DirectoryShow"]; onChoose: () => void }) {
  return (
    <li className="row">
      <Artwork title={show.title} src={show.artworkUrl} />
      <div className="grow">
        <strong className="two-lines">{show.title}</strong>
        <span className="meta one-line">
          {dotted(show.author, show.episodeCount && count(show.episodeCount, "episode"))}
        </span>
      </div>
      {show.slug ? (
        <Link to={showPath(show.slug)} className="button">
          Open
        </Link>
      ) : (
        <IconButton look="soft" icon={Plus} label={`Add ${show.title}`} onClick={onChoose} />
      )}
    </li>
  );
}

function OtherWays() {
  const [, navigate] = useLocation();
  const sample = useMutation({
    mutationFn: async () => navigate(showPath((await body(api.POST("/feeds/sample"))).slug)),
  });
  return (
    <div className="other-ways">
      <div className="card stack">
        <h2>Bring your shows</h2>
        <p className="quiet">
          Most podcast apps can export what you follow as an OPML file. MinusPod’s backup goes into
          Settings.
        </p>
        <FileButton icon={Upload} onFile={importOpml}>
          Import an OPML file
        </FileButton>
      </div>
      <div className="card stack">
        <h2>Just looking?</h2>
        <p className="quiet">A short show comes with Podmill, so you can hear what it does.</p>
        <Button icon={Sparkles} busy={sample.isPending} onClick={() => sample.mutate()}>
          Try the sample show
        </Button>
        <Refusal error={sample.error} />
      </div>
    </div>
  );
}
