// Why something was refused, by its code. Each feature explains the codes that it can meet.

import type { Wording } from "../server/types";
import { language } from "./language";

export const explanations = new Map<string, Wording>();

export function explainProblems(byCode: Record<string, Wording>) {
  for (const [code, wording] of Object.entries(byCode)) explanations.set(code, wording);
}

export function sayProblem(code: string | null | undefined): string {
  if (!code) return "";
  return (explanations.get(code) ?? explanations.get("other"))?.[language.value] ?? "";
}
