import { expose } from "comlink";
import { TableReplica } from "./replica.ts";
import { lifeline } from "./watched.ts";

expose(Object.assign(new TableReplica(), lifeline));
