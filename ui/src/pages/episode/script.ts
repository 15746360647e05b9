/** A transcript laid out for reading: words in sentences, in paragraphs that no cut straddles. */

import type { Span } from "../../player/timeline";
import { ENDS_SENTENCE } from "./sentenceEnd";

export interface Segment {
  body: string;
  startTime?: number;
  endTime?: number;
  speaker?: string;
}

/** Times are in the publisher's audio, and NaN where the transcript has none. */
interface Word extends Span {
  text: string;
  speaker?: string;
}

export interface Sentence extends Span {
  number: number;
  text: string;
  words: (Span & { offset: number })[];
}

export interface Paragraph<Mark> {
  /** Given only where the speaker changes. */
  speaker?: string;
  cut?: Mark;
  opensCut: boolean;
  sentences: Sentence[];
}

const SENTENCE_WORDS = 40;
const PARAGRAPH_CHARACTERS = 320;
const SECONDS_PER_CHARACTER = 1 / 15;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3001-\u303f！？，]/u;

/** A cue gives only its own edges, so its words share its time by their lengths. */
function wordsOf({ body, speaker, startTime = NaN, endTime }: Segment, next?: Segment): Word[] {
  const end = endTime ?? next?.startTime ?? startTime + body.length * SECONDS_PER_CHARACTER;
  const at = (offset: number) => startTime + (Math.max(0, end - startTime) * offset) / body.length;
  return [...body.matchAll(/\S+/g)].map(({ 0: text, index }) => ({
    text,
    speaker,
    start: at(index),
    end: at(index + text.length),
  }));
}

function append(sentence: Sentence, { text, start, end }: Word): void {
  const last = sentence.text.at(-1);
  if (last && !(UNSPACED.test(last) && UNSPACED.test(text[0]!))) sentence.text += " ";
  sentence.words.push({ start, end, offset: sentence.text.length });
  sentence.text += text;
  sentence.end = end;
}

/** Where cuts overlap, the one that decides what is heard comes first, as in the server's plan. */
export function inPrecedence<Mark extends { action: string; decision: string | null }>(
  cuts: Mark[],
) {
  const rank = ({ action, decision }: Mark) =>
    [
      action === "remove" && !!decision,
      decision === "restored",
      action === "remove",
      action === "hold",
      true,
    ].indexOf(true);
  return [...cuts].sort((a, b) => rank(a) - rank(b));
}

/** A word belongs to the first of `cuts` that it lies in. */
export function layOut<Mark extends Span>(segments: Segment[], cuts: Mark[]): Paragraph<Mark>[] {
  const paragraphs: Paragraph<Mark>[] = [];
  let speaker: string | undefined;
  let sentence: Sentence | undefined;
  let characters = 0;

  for (const word of segments.flatMap((segment, n) => wordsOf(segment, segments[n + 1]))) {
    const middle = (word.start + word.end) / 2;
    const cut = cuts.find(({ start, end }) => start <= middle && middle < end);
    const current = paragraphs.at(-1);
    const newSpeaker = word.speaker !== speaker ? word.speaker : undefined;
    const ended =
      !sentence || sentence.words.length >= SENTENCE_WORDS || ENDS_SENTENCE.test(sentence.text);
    const full = !cut && ended && characters > PARAGRAPH_CHARACTERS;
    const opensParagraph = !current || newSpeaker || cut !== current.cut || full;

    if (opensParagraph) {
      const opensCut = !!cut && cut !== current?.cut;
      paragraphs.push({ speaker: newSpeaker, cut, opensCut, sentences: [] });
      speaker = word.speaker ?? speaker;
      characters = 0;
    }
    if (!sentence || ended || opensParagraph) {
      const number = (sentence?.number ?? -1) + 1;
      sentence = { number, start: word.start, end: word.end, text: "", words: [] };
      paragraphs.at(-1)!.sentences.push(sentence);
    }
    append(sentence, word);
    characters += word.text.length + 1;
  }
  return paragraphs;
}

/** The time taken by the words that a selection touches, or null if it touches no timed word. */
export function selectedSpan(range: Range, root: Element, sentences: Sentence[]): Span | null {
  const words = [...root.querySelectorAll<HTMLElement>("[data-sentence]")].flatMap((element) => {
    const text = element.firstChild!;
    if (!range.intersectsNode(text)) return [];
    const from = range.startContainer === text ? range.startOffset : 0;
    const to = range.endContainer === text ? range.endOffset : Infinity;
    const sentence = sentences[Number(element.dataset.sentence)]!;
    return sentence.words.filter(({ offset }, n) => {
      const lastLetter = sentence.text.slice(0, sentence.words[n + 1]?.offset).trimEnd().length - 1;
      return offset < to && lastLetter >= from;
    });
  });
  const span = { start: words[0]?.start ?? NaN, end: words.at(-1)?.end ?? NaN };
  return span.end > span.start ? span : null;
}
