// Wild cards. The rules are those of the `rob` mode, with one rank that may stand for others.

import type { Feature } from "../shell/feature";
import { chooserView } from "./Chooser";
import "./wild.css";

export const wild: Feature = { views: [chooserView] };
