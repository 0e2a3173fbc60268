// A player as a little person: the face that they chose, in the costume of their role, in a mood.

import type { ComponentChildren } from "preact";
import { type Costume, OUTFITS } from "./costumes";
import { HEADS, ROBOT } from "./heads";
import { type Arm, type Mood, POSES } from "./moods";
import { Both, INK, Mirrored, oval, Shape, Tint, Tube } from "./pen";

export interface Look {
  of?: { bot?: boolean; avatar?: number } | null;
  costume?: Costume;
  mood?: Mood;
}

function partsOf({ of, costume = "blueCoat", mood = "calm" }: Look) {
  const outfit = OUTFITS[costume];
  // A bot that has a role plays it as a person.
  const head = of?.bot && !outfit.Hat ? ROBOT : (HEADS[of?.avatar ?? 0] ?? HEADS[0]);
  const hasMoustache = costume === "landlord" && head === HEADS[0];
  return { outfit, head, pose: POSES[mood], hasMoustache };
}

export function Figure({ id, ...look }: Look & { id?: string }) {
  const { outfit, head, pose } = partsOf(look);
  const colours = { cloth: outfit.sleeves, skin: head.hands };
  const right = pose === POSES.calm ? { ...pose.right, Holds: outfit.Belonging } : pose.right;
  return (
    <span
      id={id}
      class="figure"
      data-face={look.of?.avatar ?? 0}
      data-costume={look.costume}
      data-mood={look.mood ?? "calm"}
    >
      <Drawing viewBox="0 0 200 220">
        <Tint d={oval(100, 211, 58, 8)} fill="#0005" />
        <outfit.Body />
        <Limb arm={pose.left} {...colours} />
        <Limb arm={right} isRight {...colours} />
        <DressedHead {...look} />
        {pose.Air && <pose.Air />}
      </Drawing>
    </span>
  );
}

/** The head and shoulders alone. */
export function Bust(look: Look) {
  const { outfit } = partsOf(look);
  return (
    <Drawing viewBox="26 14 148 148">
      <outfit.Body />
      <DressedHead {...look} />
    </Drawing>
  );
}

const Drawing = ({ viewBox, children }: { viewBox: string; children: ComponentChildren }) => (
  <svg
    viewBox={viewBox}
    aria-hidden="true"
    stroke={INK}
    stroke-width="3"
    stroke-linecap="round"
    stroke-linejoin="round"
  >
    {children}
  </svg>
);

function DressedHead(look: Look) {
  const { outfit, head, pose, hasMoustache } = partsOf(look);
  return (
    <g transform={pose.head}>
      <head.Under />
      <pose.Face head={head} />
      {head.Over && <head.Over />}
      {hasMoustache && (
        <Both>
          <g transform={pose.moustache}>
            <Tint d="M100 106c-9-5-16 4-26 4q-8 0-10-9c-6 17 22 22 36 12z" fill={INK} />
          </g>
        </Both>
      )}
      <g transform={pose.hat}>{outfit.Hat && <outfit.Hat />}</g>
    </g>
  );
}

function Limb(props: { arm: Arm; isRight?: boolean; cloth: string; skin: string }) {
  const { sleeve, hand, Holds } = props.arm;
  const [x, y] = props.isRight ? [200 - hand[0], hand[1]] : hand;
  const tube = <Tube d={sleeve} fill={props.cloth} width={17} />;
  return (
    <>
      {props.isRight ? <Mirrored>{tube}</Mirrored> : tube}
      <g transform={`translate(${x} ${y})`}>
        {Holds && <Holds />}
        <Shape d={oval(0, 0, 10)} fill={props.skin} />
      </g>
    </>
  );
}
