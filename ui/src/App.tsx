import { Compass } from "lucide-react";
import { lazy, Suspense } from "react";
import { Link, Route, Switch } from "wouter";

import { Page } from "./components/Page";
import { Empty } from "./components/States";
import { importing } from "./pages/library/importing";
import { LoginGate } from "./pages/login/LoginGate";
import { Shell } from "./shell/Shell";

const AddPage = lazy(() => import("./pages/library/AddPage"));
const AppsPage = lazy(() => import("./pages/apps/AppsPage"));
const ConnectPage = lazy(() => import("./pages/apps/ConnectPage"));
const EpisodePage = lazy(() => import("./pages/episode/EpisodePage"));
const LibraryPage = lazy(() => import("./pages/library/LibraryPage"));
const OpmlDialogs = lazy(() => import("./pages/library/ImportOpml"));
const QueuePage = lazy(() => import("./pages/queue/QueuePage"));
const ReviewPage = lazy(() => import("./pages/review/ReviewPage"));
const SearchPage = lazy(() => import("./pages/search/SearchPage"));
const SettingsPage = lazy(() => import("./pages/settings/SettingsPage"));
const ShowPage = lazy(() => import("./pages/show/ShowPage"));
const ShowSettingsPage = lazy(() => import("./pages/show/ShowSettingsPage"));
const StatisticsPage = lazy(() => import("./pages/statistics/StatisticsPage"));

export function App() {
  const isImporting = importing.useValue(({ file, report }) => !!(file ?? report));
  return (
    <LoginGate>
      <Shell>
        <Switch>
          <Route path="/" component={LibraryPage} />
          <Route path="/add" component={AddPage} />
          <Route path="/shows/:slug">{(path) => <ShowPage {...path} />}</Route>
          <Route path="/shows/:slug/settings">{(path) => <ShowSettingsPage {...path} />}</Route>
          <Route path="/shows/:slug/episodes/:episodeId">
            {(path) => <EpisodePage {...path} />}
          </Route>
          <Route path="/queue" component={QueuePage} />
          <Route path="/search" component={SearchPage} />
          <Route path="/review" component={ReviewPage} />
          <Route path="/statistics" component={StatisticsPage} />
          <Route path="/settings" component={SettingsPage} />
          <Route path="/apps" component={AppsPage} />
          <Route path="/connect" component={ConnectPage} />
          <Route component={NoSuchPage} />
        </Switch>
        <Suspense>{isImporting && <OpmlDialogs />}</Suspense>
      </Shell>
    </LoginGate>
  );
}

function NoSuchPage() {
  const home = (
    <Link to="/" className="button primary">
      Go to the library
    </Link>
  );
  return (
    <Page title="Not found">
      <Empty icon={Compass} title="There is no such page" action={home}>
        The link may be mistyped, or out of date.
      </Empty>
    </Page>
  );
}
