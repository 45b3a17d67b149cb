// Browsers allow six connections to a host. Only the tabs used most lately keep a stream open.
const MOST_STREAMS = 3;
const channel = new BroadcastChannel("bellpull-streams");
const me = Math.random();
const newer = new Set();

export const mayStream = () => newer.size < MOST_STREAMS;

export function claim() {
  newer.clear();
  channel.postMessage({ tab: me, streaming: true });
}

export const release = () => channel.postMessage({ tab: me, streaming: false });

export function whenTurnChanges(callback) {
  channel.onmessage = ({ data: { tab, streaming } }) => {
    const before = mayStream();
    if (streaming) newer.add(tab);
    else newer.delete(tab);
    if (mayStream() !== before) callback();
  };
}
