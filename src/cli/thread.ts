import { parentPort } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import { work } from "./work.ts";

if (parentPort) expose(work, nodeEndpoint(parentPort));
