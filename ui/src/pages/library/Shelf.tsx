import { SearchX } from "lucide-react";
import { Link } from "wouter";

import type { Schemas } from "../../api/client";
import { Artwork } from "../../components/Artwork";
import { SearchBox, Select } from "../../components/Inputs";
import { Empty } from "../../components/States";
import { showPath, useRemembered } from "../../routes";
import { count, dotted, number } from "../../text/format";
import { PROBLEM_TONES } from "../../text/words";

type Feed = Schemas["Feed"];

/** Up to this many can be seen at a glance. */
const FEW = 6;

const byTitle = (a: Feed, b: Feed) => a.title.localeCompare(b.title, undefined, { numeric: true });
const most = (measure: (feed: Feed) => number) => (feeds: Feed[]) =>
  feeds.sort((a, b) => measure(b) - measure(a) || byTitle(a, b));

/** Each is given the shows in the order in which they were added. */
const SORTS: Record<string, [label: string, sort: (feeds: Feed[]) => Feed[]]> = {
  first: ["First added", (feeds) => feeds],
  last: ["Last added", (feeds) => feeds.reverse()],
  title: ["By title", (feeds) => feeds.sort(byTitle)],
  ready: ["Most ready", most((feed) => feed.counts.unheard)],
  problems: ["Problems first", most((feed) => feed.problems.length)],
};
const SORT_OPTIONS = Object.entries(SORTS).map(([name, [label]]) => [name, label] as const);

const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export function Shelf({ feeds }: { feeds: Feed[] }) {
  const [text, setText] = useRemembered("q", "");
  const [sort, setSort] = useRemembered("sort", "first");
  const words = folded(text).split(/\s+/);
  const found = feeds.filter(({ title, author }) => {
    const name = folded(`${title} ${author ?? ""}`);
    return words.every((word) => name.includes(word));
  });
  return (
    <>
      {(feeds.length > FEW || text) && (
        <div className="shelf-filters">
          <SearchBox label="Find a show" value={text} onChange={setText} />
          <Select aria-label="Sort" options={SORT_OPTIONS} value={sort} onChange={setSort} />
        </div>
      )}
      {found.length === 0 && (
        <Empty icon={SearchX} title="No such show">
          None of your shows has that in its title or its author’s name.
        </Empty>
      )}
      <ul className="shelf">
        {(SORTS[sort]?.[1](found) ?? found).map((feed) => (
          <ShowTile key={feed.slug} feed={feed} />
        ))}
      </ul>
    </>
  );
}

function ShowTile({ feed }: { feed: Feed }) {
  const { episodes, unheard, waiting } = feed.counts;
  const [problem] = feed.problems;
  const standing = dotted(
    unheard && `${number(unheard)} ready`,
    waiting && `${number(waiting)} on the way`,
  );
  return (
    <li>
      <Link to={showPath(feed.slug)}>
        <Artwork title={feed.title} src={feed.artworkUrl} />
        <strong className="two-lines">{feed.title}</strong>
        {problem ? (
          <span className={`meta toned tone-${PROBLEM_TONES[problem.kind]}`}>
            {problem.summary}
          </span>
        ) : (
          <span className="meta">{standing || count(episodes, "episode")}</span>
        )}
      </Link>
    </li>
  );
}
