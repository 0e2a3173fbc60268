interface Props {
  id?: string;
  of?: { bot?: boolean; avatar?: number } | null;
  side?: "landlord" | "peasant" | null;
}

/** The first face dresses as its role. Any other stays itself, and gets the landlord's hat. */
export const Avatar = ({ id, of, side }: Props) => (
  <span
    id={id}
    class="avatar"
    data-face={of?.avatar ?? 0}
    data-role={side ?? (of?.bot ? "bot" : "player")}
    aria-hidden="true"
  />
);
