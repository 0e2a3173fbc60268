import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { lastingSocket } from "./socket";

let dialed: SilentSocket[] = [];

/** Does nothing until the test says so. */
class SilentSocket {
  sent: string[] = [];
  onopen = () => {};
  onmessage = (_: { data: string }) => {};
  onclose = (_: { code: number }) => {};

  constructor() {
    dialed.push(this);
  }

  send(text: string) {
    this.sent.push(JSON.parse(text).type);
  }

  close() {}
}

beforeEach(() => {
  dialed = [];
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", SilentSocket);
  vi.stubGlobal("window", globalThis);
  vi.stubGlobal("location", { href: "http://127.0.0.1/" });
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function connect(openingMs: number) {
  lastingSocket({ greeting: () => ({ type: "ping" }), onFrame() {}, onDrop() {} }).open();
  vi.advanceTimersByTime(openingMs);
  dialed[0]?.onopen();
  dialed[0]?.onmessage({ data: '{"type": "ok"}' });
}

test("a silent gateway is left, and seven attempts are made within ten seconds", () => {
  connect(50);
  vi.advanceTimersByTime(6900);
  expect(dialed.map((socket) => socket.sent)).toEqual([["ping", "ping"]]);
  vi.advanceTimersByTime(3100);
  expect(dialed.length).toBe(1 + 7);
});

test("after a gateway has stopped, an attempt waits for the busy one that is left", () => {
  connect(50);
  dialed[0]?.onclose({ code: 1012 });
  vi.advanceTimersByTime(2000);
  expect(dialed.length).toBe(2);
});

test("on a slow network, an attempt gets three times as long as the last one took", () => {
  connect(2000);
  vi.advanceTimersByTime(7300 + 5800);
  expect(dialed.length).toBe(2);
  vi.advanceTimersByTime(300);
  expect(dialed.length).toBe(3);
});

test("while a failover turns it away, a socket comes back within two seconds each time", () => {
  connect(50);
  for (let refusals = 1; refusals <= 10; refusals++) {
    dialed.at(-1)?.onclose({ code: 1013 });
    const refusedAt = Date.now();
    vi.advanceTimersToNextTimer();
    expect(dialed.length).toBe(1 + refusals);
    expect(Date.now() - refusedAt).toBeLessThanOrEqual(2000);
  }
});
