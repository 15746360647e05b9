import { useQuery } from "@tanstack/react-query";

import { changeSettings } from "../../api/changes";
import type { Schemas } from "../../api/client";
import { feedsQuery } from "../../api/queries";
import { named } from "../../text/format";
import type { Settings } from "../../text/words";

/** Gives a save-on-change control the value of one server setting, and the way to save it. */
export function bindSettings(settings: Schemas["SettingsReply"]) {
  return <Name extends keyof Settings>(name: Name) => ({
    value: settings[name].value as Settings[Name],
    save: (value: Settings[Name]) => changeSettings({ [name]: value }),
  });
}

type Override = keyof Schemas["Feed"];

/** Adds to a setting's help the shows that override it, and so will not follow it. */
export function useExceptions() {
  const feeds = useQuery(feedsQuery).data ?? [];
  return (overrides: Override | readonly Override[], help = "") => {
    const titles = feeds
      .filter((feed) => [overrides].flat().some((name) => feed[name] !== null))
      .map(({ title }) => title);
    if (titles.length === 0) return help;
    const own = titles.length === 1 ? "has its own" : "have their own";
    return `${help} Not for ${named(titles)}, which ${own}.`.trim();
  };
}
