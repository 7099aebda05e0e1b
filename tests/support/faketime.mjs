/** How libfaketime takes a clock that is so far ahead. */
export const offsetOf = (secondsAhead) => `${secondsAhead < 0 ? "" : "+"}${secondsAhead}`;

/** `command` with a false time of day, which `settings` give in libfaketime's variables. */
export function withFalseClock(settings, command) {
  return [
    "env",
    // libfaketime hangs at start with jemalloc, so the standard allocators come first.
    "LD_PRELOAD=/usr/$LIB/faketime/libfaketimeMT.so.1 libstdc++.so.6 libc.so.6",
    "FAKETIME_DONT_FAKE_MONOTONIC=1",
    ...Object.entries(settings).map(([name, value]) => `${name}=${value}`),
    ...command,
  ];
}
