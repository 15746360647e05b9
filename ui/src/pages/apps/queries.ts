import { queryOptions } from "@tanstack/react-query";

import { api, body } from "../../api/client";

export const appShowsQuery = queryOptions({
  queryKey: ["app-shows"],
  queryFn: async () => (await body(api.GET("/me/app-shows"))).shows,
});
