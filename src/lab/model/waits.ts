/** Waits are broadcast, because they happen in a worker or deep in a command, far from the code that tells the user. */
const CHANNEL = "turnscope.waits";

export interface Wait {
  host: string;
  seconds: number;
  isRateLimit: boolean;
}

export function announceWait(wait: Wait): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(wait);
  channel.close();
}

/** Hears of each wait for a server, until the channel is closed. Calls that wait together are told of once. */
export function watchWaits(onWait: (wait: Wait) => void): BroadcastChannel {
  const channel = new BroadcastChannel(CHANNEL);
  let until = 0;
  channel.onmessage = ({ data }) => {
    const end = Date.now() + 1000 * data.seconds;
    if (end > until + 1000) onWait(data);
    until = Math.max(until, end);
  };
  return channel;
}

export function describeWait({ host, seconds, isRateLimit }: Wait): string {
  return `${host} is ${isRateLimit ? "limiting the rate" : "unavailable"}. Waiting ${seconds} s, then trying again.`;
}
