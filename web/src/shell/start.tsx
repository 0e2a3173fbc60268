import { render } from "preact";
import { App } from "./App";
import { type Feature, features, install } from "./feature";
import { followHistory } from "./history";
import { guardInput } from "./input";
import { questionView } from "./Question";
import { menu } from "./Settings";
import { keepTitle } from "./title";

export function start(all: Feature[]) {
  install([{ views: [menu, questionView] }, ...all]);
  keepTitle();
  guardInput();
  followHistory();
  for (const feature of features) feature.start?.();
  document.getElementById("boot")?.remove();
  render(<App />, document.body);
}
