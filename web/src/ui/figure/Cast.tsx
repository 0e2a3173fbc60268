import { Figure } from "./Figure";

/** The landlord between the two peasants, as over the game's name. */
export const Cast = () => (
  <div class="cast">
    <Figure costume="strawHat" />
    <Figure costume="landlord" />
    <Figure costume="towel" of={{ avatar: 1 }} mood="glad" />
  </div>
);
