const pad = (value: number) => String(value).padStart(2, "0");

/** A moment in an episode: 4:05 or 1:04:05. */
export function clock(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  const [h, m, s] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  return h ? `${h}:${pad(m)}:${pad(s)}` : `${m}:${pad(s)}`;
}

/** A length of time, as one would say it: 40 sec, 12 min, 1 hr 5 min. */
export function duration(seconds: number): string {
  if (seconds > 0 && seconds < 0.95) return `${Math.max(seconds, 0.1).toFixed(1)}\u00a0sec`;
  if (Math.round(seconds) < 60) return `${Math.round(seconds)}\u00a0sec`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes}\u00a0min`;
  const hours = `${number(Math.floor(minutes / 60))}\u00a0hr`;
  return minutes % 60 ? `${hours} ${minutes % 60}\u00a0min` : hours;
}

export function day(moment: string | Date): string {
  const date = new Date(moment);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(undefined, { day: "numeric", month: "short", year });
}

const UNITS = [
  [1e12, "TB"],
  [1e9, "GB"],
  [1e6, "MB"],
] as const;

export function size(bytes: number): string {
  const [divisor, unit] = UNITS.find(([least]) => bytes >= least) ?? [1e3, "kB"];
  return `${(bytes / divisor).toLocaleString(undefined, { maximumFractionDigits: 1 })} ${unit}`;
}

export const number = (value: number) => value.toLocaleString();

export const count = (value: number, noun: string) =>
  `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** A few by name, and the rest by their number: “A”, “B”, “C” and 4 more. */
export function named(titles: string[], most = 3): string {
  const more = titles.length > most ? [`${number(titles.length - most)} more`] : [];
  const quoted = titles.slice(0, most).map((title) => `“${title}”`);
  return new Intl.ListFormat("en-GB").format([...quoted, ...more]);
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** The parts that there are, on one line. */
export const dotted = (...parts: (string | 0 | false | null | undefined)[]) =>
  parts.filter(Boolean).join(" · ");
