import type { Person } from "../server/types";
import { nameOf } from "./sayings";

/** Several players' names on one line of a list's row. */
export const Names = ({ of }: { of: Person[] }) => (
  <small class="others">
    {of.map((person, index) => (
      <bdi key={index}>{nameOf(person)}</bdi>
    ))}
  </small>
);
