/** Episodes that wait for something other than their turn. A list with none is left out. */

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Check, RotateCw, X } from "lucide-react";
import type { ReactNode } from "react";

import { actOn, setHeard, type EpisodeVerb } from "../../api/changes";
import { api, body, keyOf, type EpisodeRef } from "../../api/client";
import { Button, IconButton } from "../../components/Button";
import { EpisodeLine } from "../../components/EpisodeLine";
import { useAction } from "../../components/Notices";
import { Section } from "../../components/Page";
import { PAGE_SIZE, Pager, useOffset } from "../../components/Pager";
import { Loaded } from "../../components/States";
import { duration } from "../../text/format";

interface Props<Row> {
  title: string;
  note: string;
  action?: ReactNode;
  read: (page: {
    params: { query: { offset: number; limit: number } };
  }) => Promise<{ data?: { count: number; episodes: Row[] } }>;
  children: (row: Row) => ReactNode;
}

function SideList<Row extends EpisodeRef>({ read, children, ...section }: Props<Row>) {
  const [offset, setOffset] = useOffset(section.title);
  const query = useQuery({
    queryKey: ["side list", section.title, offset],
    queryFn: () => body(read({ params: { query: { offset, limit: PAGE_SIZE } } })),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={query} what={`“${section.title}”`} placeholder={null}>
      {(list) =>
        list.count > 0 && (
          <Section {...section}>
            <ul className="divided">
              {list.episodes.map((row) => (
                <li key={keyOf(row)}>{children(row)}</li>
              ))}
            </ul>
            <Pager offset={offset} total={list.count} onChange={setOffset} />
          </Section>
        )
      }
    </Loaded>
  );
}

const useVerb = (verb: EpisodeVerb, done: string) =>
  useAction((episode: EpisodeRef) => actOn(episode, verb), done).mutate;

export function Deferred() {
  const retry = useVerb("process", "Back in the queue");
  const cancel = useVerb("cancel", "Taken off the queue");
  return (
    <SideList
      title="Deferred"
      note="Podmill tries these again by itself."
      read={(page) => api.GET("/episodes/deferred", page)}
    >
      {(row) => (
        <>
          <EpisodeLine
            episode={row}
            actions={
              <>
                <IconButton
                  icon={RotateCw}
                  once
                  label={`Retry ${row.title} now`}
                  onClick={() => retry(row)}
                />
                <IconButton
                  icon={X}
                  once
                  label={`Cancel ${row.title}`}
                  onClick={() => cancel(row)}
                />
              </>
            }
          />
          <p className="wait-reason">
            {row.waitReason} {nextTryWords(row.resumesAt)}
          </p>
        </>
      )}
    </SideList>
  );
}

function nextTryWords(resumesAt: string | null): string {
  const seconds = resumesAt ? (Date.parse(resumesAt) - Date.now()) / 1000 : 0;
  return seconds > 0 ? `Next try in ${duration(seconds)}.` : "";
}

export function PendingRecuts() {
  const applyAll = useAction(() => api.POST("/episodes/pending-recuts/apply"), "Recuts queued");
  return (
    <SideList
      title="Pending recuts"
      note="Your changes to these episodes’ cuts are saved, but not yet in the audio."
      action={
        <Button look="soft" busy={applyAll.isPending} onClick={() => applyAll.mutate()}>
          Apply all
        </Button>
      }
      read={(page) => api.GET("/episodes/pending-recuts", page)}
    >
      {(row) => <EpisodeLine episode={row} />}
    </SideList>
  );
}

export function Approvals() {
  const approve = useVerb("approve", "Approved");
  return (
    <SideList
      title="Waiting for approval"
      note="These reach your podcast app once you approve them."
      read={(page) => api.GET("/episodes/awaiting-approval", page)}
    >
      {(row) => (
        <EpisodeLine
          episode={row}
          actions={
            <Button
              look="soft"
              once
              aria-label={`Approve ${row.title}`}
              onClick={() => approve(row)}
            >
              Approve
            </Button>
          }
        />
      )}
    </SideList>
  );
}

export function Failures() {
  const retry = useVerb("process", "Back in the queue");
  const dismiss = useAction(async (episode: EpisodeRef) => {
    await setHeard(episode, true);
    return { text: "Marked as heard", undo: () => setHeard(episode, false) };
  }).mutate;
  return (
    <SideList
      title="Failed"
      note="Retry an episode, or mark it as heard to go on without it."
      read={(page) => api.GET("/episodes/failed", page)}
    >
      {(row) => (
        <>
          <EpisodeLine
            episode={row}
            actions={
              <>
                <IconButton
                  icon={RotateCw}
                  once
                  label={`Retry ${row.title}`}
                  onClick={() => retry(row)}
                />
                <IconButton
                  icon={Check}
                  once
                  label={`Mark ${row.title} as heard`}
                  onClick={() => dismiss(row)}
                />
              </>
            }
          />
          <p className="wait-reason">{row.error}</p>
        </>
      )}
    </SideList>
  );
}
