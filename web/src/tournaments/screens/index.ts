// Everything here is fetched only when it is first needed, by ../lazily.tsx.

import "./refusals";
import "./dialogs.css";
import "./page.css";

export { join } from "./actions";
export { ComparisonDialog } from "./Comparison";
export { ListDialog } from "./ListDialog";
export { NewDialog } from "./NewDialog";
export { Page } from "./Page";
export { Places } from "./Places";
