import { useQuery } from "@tanstack/react-query";

import { Page } from "../../components/Page";
import { Loaded } from "../../components/States";
import { AppPasswords } from "./AppPasswords";
import { AppShows } from "./AppShows";
import { appShowsQuery } from "./queries";

export default function AppsPage() {
  const shows = useQuery(appShowsQuery);
  return (
    <Page title="Sync with your apps" back={{ to: "/settings", label: "Settings" }}>
      <p className="quiet">
        In AntennaPod, gPodder and Kasts, your shows can appear by themselves, and your place in
        each episode follows you between them and Podmill.
      </p>
      <Loaded query={shows} what="your apps’ shows" placeholder={null}>
        {(loaded) => <AppShows shows={loaded} />}
      </Loaded>
      <AppPasswords />
    </Page>
  );
}
