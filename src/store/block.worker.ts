import { expose } from "comlink";
import { blockWorkOn } from "./block-work.ts";
import { openDatabase } from "./database.ts";
import { lifeline } from "./watched.ts";

expose({ ...lifeline, ...blockWorkOn(openDatabase()) });
