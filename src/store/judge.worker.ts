import { expose } from "comlink";
import { openDatabase } from "./database.ts";
import { judgeOn } from "./judge.ts";
import { lifeline } from "./watched.ts";

expose({ ...lifeline, ...judgeOn(openDatabase()) });
