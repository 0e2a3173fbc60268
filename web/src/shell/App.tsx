import { Slot } from "./feature";
import { shownScreen, topView } from "./views";

export function App() {
  const Screen = shownScreen.value?.Screen;
  const Dialog = topView.value?.Dialog;
  return (
    <>
      <div id="app">
        <Slot name="banner" />
        {Screen && <Screen />}
      </div>
      {Dialog && <Dialog />}
      <Slot name="overlay" />
    </>
  );
}
