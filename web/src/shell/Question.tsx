// Asks before something is done that cannot be undone.

import { signal } from "@preact/signals";
import { Button } from "../ui/buttons";
import { Dialog } from "./Dialog";
import { panel, type View } from "./views";

interface Question {
  title: string;
  meaning: string;
  no: string;
  yes: string;
  onYes(): unknown;
  onNo?(): unknown;
  /** The question is withdrawn once this is false. */
  while(): boolean;
}

const question = signal<Question | null>(null);
const questionPanel = panel("question");

export function ask(asked: Question) {
  question.value = asked;
  questionPanel.open();
}

function QuestionDialog() {
  if (!question.value) return null;
  const { title, meaning, no, yes, onYes, onNo } = question.value;

  function answer(act?: () => unknown) {
    questionPanel.close();
    act?.();
  }
  return (
    <Dialog id="question" title={title} x={null}>
      <p id="question-meaning">{meaning}</p>
      <div class="choices">
        <Button id="question-no" look="gold" onClick={() => answer(onNo)}>
          {no}
        </Button>
        <Button id="question-yes" look="green" onClick={() => answer(onYes)}>
          {yes}
        </Button>
      </div>
    </Dialog>
  );
}

export const questionView: View = {
  ...questionPanel,
  Dialog: QuestionDialog,
  isPassing: true,
  while: () => question.value?.while() ?? false,
};
