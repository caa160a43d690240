// promptfoo reports to its makers that its telemetry is off. Loaded first, this refuses every connection beyond loopback.
import { Socket } from "node:net";

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...given) {
  const [first] = given.flat();
  const host = typeof first === "object" ? first.host : given[1];
  if (typeof host !== "string" || host === "127.0.0.1") return connect.apply(this, given);
  process.nextTick(() => this.destroy(new Error(`${host} is not on loopback`)));
  return this;
};
