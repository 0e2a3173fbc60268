import { account } from "./account";
import { daily } from "./daily";
import { feedback } from "./feedback";
import { friends } from "./friends";
import { games } from "./games";
import { help } from "./help";
import { lobby } from "./lobby";
import { matching } from "./matching";
import { members } from "./members";
import { notice } from "./notice";
import { practice } from "./practice";
import { proof } from "./proof";
import { ratings } from "./ratings";
import { replay } from "./replay";
import { reporting } from "./reporting";
import { session } from "./session";
import type { Feature } from "./shell/feature";
import { table } from "./table";
import { talk } from "./talk";
import { tournaments } from "./tournaments";
import { watching } from "./watching";
import { wild } from "./wild";

/** Their order is that of their places in the stack of views, and of their parts in a slot. */
export const FEATURES: Feature[] = [
  session,
  notice,
  lobby,
  practice,
  tournaments,
  daily,
  friends,
  table,
  wild,
  matching,
  watching,
  talk,
  proof,
  games,
  replay,
  ratings,
  account,
  members,
  reporting,
  feedback,
  help,
];
