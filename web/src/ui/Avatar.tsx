import { Bust, type Look } from "./figure/Figure";

/** A figure's head, in a small circle. */
export const Avatar = ({ id, ...look }: Look & { id?: string }) => (
  <span id={id} class="avatar" data-face={look.of?.avatar ?? 0}>
    <Bust {...look} />
  </span>
);
