import { useSignal } from "@preact/signals";
import { switchLanguage } from "../../language/language";
import { sayProblem } from "../../language/problems";
import { call, keepToken } from "../api";
import { Field, typedIn } from "../parts/Action";
import { fragment } from "../session";
import { siteName } from "../words";
import { say } from "./words";

/** With the key from the link that `ddz up` prints, it makes the first admin. */
export function SignIn() {
  const key = new URLSearchParams(fragment.value.slice(1)).get("setup");
  const problem = useSignal("");
  const needsCode = useSignal(false);
  const isBusy = useSignal(false);

  async function submit(event: Event) {
    event.preventDefault();
    const typed = typedIn(event.currentTarget as HTMLFormElement);
    const login = { username: typed("username"), password: typed("password") };
    isBusy.value = true;
    const { value, code } = await (key
      ? call("POST /api/first-admin", { body: { ...login, key } })
      : call("POST /api/sessions", { body: { ...login, code: typed("code") } }));
    isBusy.value = false;
    problem.value = code ?? "";
    if (code === "code_needed") needsCode.value = true;
    if (key && (value || code === "has_staff")) location.replace("#/overview");
    if (value) keepToken(value.token);
  }
  return (
    <main id="sign-in">
      <form class="card" onSubmit={submit}>
        <h1>{siteName()}</h1>
        <p class="meaning">{say(key ? "firstAdmin" : "signInMeaning")}</p>
        <Field name="username" label={say("username")} fills="username" />
        <Field
          name="password"
          label={say("password")}
          fills={key ? "new-password" : "current-password"}
        />
        {needsCode.value && <Field name="code" label={say("appCode")} fills="one-time-code" />}
        <p id="sign-in-problem" class="notice bad" role="alert">
          {sayProblem(problem.value)}
        </p>
        <div class="buttons">
          <button id="language" type="button" onClick={switchLanguage}>
            {say("otherLanguage")}
          </button>
          <button id="enter" type="submit" class="main" disabled={isBusy.value}>
            {say(key ? "makeAccount" : "signIn")}
          </button>
        </div>
      </form>
    </main>
  );
}
