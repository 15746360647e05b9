import type { Schemas } from "../../api/client";
import { createStore } from "../../store";

/** Kept outside the page, which changes under the dialog as soon as the first show is added. */
export const importing = createStore<{ file?: File; report?: Schemas["Imported"] }>({});

export const importOpml = (file: File) => importing.set({ file, report: undefined });
