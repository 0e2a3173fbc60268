import { player } from "../session/player";
import { stage } from "../session/session";
import type { Feature } from "../shell/feature";
import { Tool } from "../ui/buttons";
import icon from "../ui/icons/person.svg";
import { AccountDialog } from "./AccountDialog";
import {
  accountPanel,
  addPasswordPanel,
  changePasswordPanel,
  deletePanel,
  keepResetCode,
  noteUsername,
  signInPanel,
} from "./account";
import { AddPassword, ChangePassword, DeleteAccount, SignIn } from "./credentials";
import { Naming } from "./Naming";
import { say } from "./words";
import "./account.css";

const AccountButton = () => (
  <Tool id="account-open" class="labelled" icon={icon} onClick={accountPanel.open}>
    {say("account")}
  </Tool>
);

export const account: Feature = {
  views: [
    { name: "naming", while: () => stage.value === "naming", Screen: Naming },
    { ...accountPanel, Dialog: AccountDialog, reopen: accountPanel.open },
    { ...signInPanel, Dialog: SignIn },
    { ...addPasswordPanel, Dialog: AddPassword },
    { ...changePasswordPanel, Dialog: ChangePassword },
    { ...deletePanel, Dialog: DeleteAccount },
  ],
  slots: { lobbyTools: AccountButton },
  start: () => player.subscribe((told) => noteUsername(told?.username)),
  forgetAccount: () => keepResetCode(null),
};
