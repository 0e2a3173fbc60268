import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

type Events = WindowEventMap & DocumentEventMap;

/** Listens to the whole page, for as long as the component is shown. */
export function useEvent<Type extends keyof Events>(
  type: Type,
  listener: (event: Events[Type]) => void,
) {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const listen = (event: Event) => latest.current(event as Events[Type]);
    addEventListener(type, listen);
    return () => removeEventListener(type, listen);
  }, [type]);
}

/**
 * Tells the styles an element's size, as `--box-width` and `--box-height`. Container queries would
 * do this, but only from Chrome 105. The size must not depend on what the element holds.
 */
export function useBoxSize<Box extends HTMLElement>(): RefObject<Box | null> {
  const ref = useRef<Box>(null);

  function measure() {
    const box = ref.current;
    box?.style.setProperty("--box-width", `${box.clientWidth}px`);
    box?.style.setProperty("--box-height", `${box.clientHeight}px`);
  }
  // The observer waits for a frame, which is too late for a change that came with a render.
  useLayoutEffect(measure);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return ref;
}
