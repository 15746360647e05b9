/** The one audio element. It belongs to no page, so it plays on while pages come and go. */

import type { QueryClient } from "@tanstack/react-query";

import { api, body, keyOf, ofEpisode, type EpisodeRef, type Schemas } from "../api/client";
import { announce } from "../components/Notices";
import { createStore } from "../store";
import { stopPreview } from "./preview";
import { hasUnsent, record, recordFor, sendUnsent } from "./progress";
import { followingQuery, removeUpNext } from "./queries";
import { toCutTime, toOriginalTime } from "./timeline";

export type Detail = Schemas["EpisodeDetail"];
export type Playable = Detail & { playUrl: string };

/** When to stop: at the end of the chapter or episode, or at a time in milliseconds since 1970. */
export type Sleep = "chapter" | "episode" | number | null;

interface State {
  episode: Playable | null;
  playing: boolean;
  /** In the audio that plays, which has its cuts made. */
  timeS: number;
  speed: number;
  sleep: Sleep;
  /** Set during a look, which saves nothing, with the episode that the look interrupted. */
  look: { before: EpisodeRef | null } | null;
}

export const SKIP_S = { back: -15, forward: 30 };
const SAVE_EVERY_S = 10;
const SAME_PLACE_S = 0.5;
const RETRY_EVERY_MS = 15_000;
const READ_TIMEOUT_MS = 8000;
const SPEED_KEY = "podmill.speed";

const audio = Object.assign(new Audio(), { preload: "none" });
const state = createStore<State>({
  episode: null,
  playing: false,
  timeS: 0,
  speed: Number(localStorage.getItem(SPEED_KEY)) || 1,
  sleep: null,
  look: null,
});
/** The place that the server has, as far as this device knows. */
let savedS = 0;
/** The read that is under way for opening, or for catching up. A later action replaces it. */
let opening: object | undefined;
let catchingUp: object | undefined;
let loadedKey = "podmill.loaded";

export const usePlayer = state.useValue;
export const playerState = state.get;

export const isPlayable = (episode: Detail): episode is Playable => episode.playUrl !== null;

export const isLoaded = ({ episode }: State, other: EpisodeRef) =>
  episode !== null && keyOf(episode) === keyOf(other);

/** Take up where this listener left off on this device, until the function returned is called. */
export function connect(cache: QueryClient, listenerId: number): () => void {
  recordFor(listenerId);
  loadedKey = `podmill.loaded.${listenerId}`;
  const last = JSON.parse(localStorage.getItem(loadedKey) ?? "null") as EpisodeRef | null;
  if (last && !opening) {
    // It may have been deleted since, which is no news to announce.
    fetchToOpen(last, (episode) => load(episode, episode.position)).catch(() => undefined);
  }

  async function retry() {
    if (!hasUnsent()) return;
    await sendUnsent();
    if (!hasUnsent()) await cache.invalidateQueries();
  }
  void retry();
  const timer = setInterval(() => void retry(), RETRY_EVERY_MS);
  ononline = retry;
  audio.onended = () => finish(cache);
  audio.onpause = () => {
    state.set({ playing: false });
    void savePosition()?.then(() => cache.invalidateQueries());
  };
  return () => {
    clearInterval(timer);
    opening = undefined;
    unload();
  };
}

/** Listen from a moment in the publisher's audio, or else from where the listener stopped. */
export function open(cache: QueryClient, wanted: EpisodeRef, originalS?: number): void {
  const { look } = state.get();
  if (originalS === undefined && !look && isLoaded(state.get(), wanted)) return resume();
  // Going on from sentence to sentence is still part of the look.
  const isLooking = originalS !== undefined && isLoaded(state.get(), wanted);
  playFrom(cache, wanted, originalS, isLooking ? look : null);
}

/** Play from a moment in the publisher's audio, and leave the saved place as it is. */
export function lookAt(cache: QueryClient, wanted: EpisodeRef, originalS: number): void {
  const { episode, look } = state.get();
  void savePosition();
  playFrom(cache, wanted, originalS, look ?? { before: episode });
}

function playFrom(
  cache: QueryClient,
  wanted: EpisodeRef,
  originalS: number | undefined,
  look: State["look"],
): void {
  const current = state.get().episode;
  if (current && originalS !== undefined && isLoaded(state.get(), wanted)) {
    opening = undefined;
    state.set({ look });
    seek(toCutTime(current.removed, originalS));
    return play();
  }
  // Safari lets an element play later on only if it was touched during a tap.
  if (audio.readyState === 0) audio.load();
  fetchToOpen(wanted, (episode) => {
    void savePosition()?.then(() => cache.invalidateQueries());
    load(episode, toCutTime(episode.removed, originalS ?? episode.originalPosition), look);
    play();
  }).catch((error: Error) => announce(error.message, true));
}

/** Not through the cache, whose read may have begun before this device's last save. */
async function fetchEpisode(episode: EpisodeRef): Promise<Detail> {
  await sendUnsent();
  const signal = AbortSignal.timeout(READ_TIMEOUT_MS);
  return body(api.GET("/feeds/{slug}/episodes/{id}", { ...ofEpisode(episode), signal }));
}

async function fetchToOpen(wanted: EpisodeRef, then: (episode: Playable) => void): Promise<void> {
  const mine = (opening = {});
  const episode = await fetchEpisode(wanted);
  if (opening !== mine) return;
  if (!isPlayable(episode)) throw new Error("Its audio is no longer stored. Prepare it again.");
  then(episode);
}

/** End the look, and make this moment the saved place. */
export function stayHere(): void {
  state.set({ look: null });
  remember(state.get().episode);
  void savePosition();
}

/** End the look, and leave the player paused as it was before. */
export function goBack(): void {
  const before = state.get().look?.before;
  pause();
  if (!before) return unload();
  fetchToOpen(before, (episode) => load(episode, episode.position)).catch(unload);
}

/** After a recut, carry on in the new audio at the same word. While paused, follow other devices. */
export function follow(latest: Detail): void {
  const { episode, playing, timeS, look } = state.get();
  if (!episode || !isLoaded(state.get(), latest) || !isPlayable(latest)) return;
  if (latest.playUrl !== episode.playUrl) {
    const move = (s: number) => toCutTime(latest.removed, toOriginalTime(episode.removed, s));
    savedS = move(savedS);
    attach(latest, move(timeS));
    if (playing) play();
  }
  if (!playing && !look && !catchingUp && !isSaved(latest.position)) void catchUp();
}

/** Go to the server's place if another device has moved it. Until that is known, nothing is saved. */
async function catchUp(): Promise<void> {
  const asked = state.get().episode;
  if (!asked || state.get().look) return;
  const mine = (catchingUp = {});
  const latest = await fetchEpisode(asked).catch(() => undefined);
  const { episode } = state.get();
  if (catchingUp !== mine || !episode) return;
  catchingUp = undefined;
  const placeS =
    latest && !hasUnsent() ? toCutTime(episode.removed, latest.originalPosition) : savedS;
  if (isSaved(placeS)) return void savePosition();
  if (latest?.playedAt && !placeS) {
    if (state.get().playing) announce("You finished this episode on another device");
    remember(null);
    return unload();
  }
  savedS = placeS;
  seek(placeS);
}

function load(episode: Playable, timeS: number, look: State["look"] = null): void {
  savedS = episode.position;
  catchingUp = undefined;
  state.set({ look });
  attach(episode, timeS);
  if (!look) remember(episode);
}

function attach(episode: Playable, timeS: number): void {
  audio.src = episode.playUrl;
  audio.currentTime = timeS;
  audio.defaultPlaybackRate = audio.playbackRate = state.get().speed;
  state.set({ episode, timeS, playing: false });
}

function remember(episode: EpisodeRef | null): void {
  localStorage.setItem(loadedKey, JSON.stringify(episode, ["slug", "episodeId"]));
}

function unload(): void {
  catchingUp = undefined;
  state.set({ episode: null, playing: false, timeS: 0, sleep: null, look: null });
  audio.removeAttribute("src");
  audio.load();
}

export async function close(): Promise<void> {
  const saving = savePosition();
  opening = undefined;
  remember(null);
  unload();
  await saving;
}

function play(): void {
  const { episode, timeS, sleep } = state.get();
  if (episode && (audio.error || audio.readyState === 0)) attach(episode, timeS);
  if (hasRunOut(sleep)) setSleep(null);
  stopPreview();
  // A failure also arrives as the error event, and an interruption is no failure.
  audio.play().catch(() => undefined);
}

/** The sound starts at once, since a locked phone allows no waiting, and may then jump. */
export function resume(): void {
  opening = undefined;
  if (!audio.paused) return;
  play();
  void catchUp();
}

export const pause = () => audio.pause();

export function seek(timeS: number): void {
  const withinS = Math.max(0, Math.min(timeS, audio.duration || Infinity));
  catchingUp = undefined;
  audio.currentTime = withinS;
  state.set({ timeS: withinS });
  if (audio.paused) void savePosition();
}

export const skip = (way: keyof typeof SKIP_S) => seek(state.get().timeS + SKIP_S[way]);

export function setSpeed(speed: number): void {
  localStorage.setItem(SPEED_KEY, String(speed));
  audio.defaultPlaybackRate = audio.playbackRate = speed;
  state.set({ speed });
}

export const setSleep = (sleep: Sleep) => state.set({ sleep });

const hasRunOut = (sleep: Sleep) => typeof sleep === "number" && sleep <= Date.now();

/** The episode that is left keeps its place, and leaves Up next so that it does not come again. */
export function playNext(cache: QueryClient): void {
  const { episode } = state.get();
  const next = episode && cache.getQueryData(followingQuery(episode).queryKey);
  if (!next || !isPlayable(next)) return;
  void Promise.allSettled([savePosition(), removeUpNext(episode)]).then(() =>
    cache.invalidateQueries(),
  );
  load(next, next.position);
  resume();
}

function finish(cache: QueryClient): void {
  const { episode, look, sleep, timeS } = state.get();
  if (!episode) return;
  if (look) return goBack();
  void record(episode, timeS, true).then(() => cache.invalidateQueries());
  const goOn = (next: Detail | null) => {
    if (state.get().episode !== episode) return;
    if (!next || !isPlayable(next)) return void close();
    load(next, next.position);
    if (sleep === "episode" || sleep === "chapter") setSleep(null);
    else resume();
  };
  // It has usually been read ahead, so that a locked phone goes on without a gap.
  cache.ensureQueryData(followingQuery(episode)).then(goOn, () => goOn(null));
}

const isSaved = (timeS: number) => Math.abs(timeS - savedS) < SAME_PLACE_S;

/** An unmoved player saves nothing, so that it cannot undo listening done on another device. */
function savePosition(): Promise<void> | undefined {
  const { episode, timeS, look } = state.get();
  if (!episode || look || catchingUp || audio.ended || isSaved(timeS)) return;
  savedS = timeS;
  return record(episode, timeS);
}

audio.ontimeupdate = () => {
  const { episode, sleep, timeS: beforeS } = state.get();
  const timeS = audio.currentTime;
  // While a new source loads, the element's clock is not yet the listener's.
  if (audio.readyState === 0) return;
  state.set({ timeS });
  if (audio.paused) return;
  // Checked here and not by a timer, which a locked phone may hold back.
  const endsChapter = episode?.chapters.some(({ start }) => beforeS < start && start <= timeS);
  if (hasRunOut(sleep) || (sleep === "chapter" && endsChapter && !audio.seeking)) {
    setSleep(null);
    pause();
  } else if (Math.abs(timeS - savedS) >= SAVE_EVERY_S) void savePosition();
};
audio.onplay = () => state.set({ playing: true });
audio.onerror = () => {
  audio.pause();
  announce("The audio stopped loading. Check your connection, then press play.", true);
};
addEventListener("pagehide", () => void savePosition());
