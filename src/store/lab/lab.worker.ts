import { expose } from "comlink";
import { openDatabase } from "../database.ts";
import { lifeline } from "../watched.ts";
import { labOn } from "./lab.ts";

expose({ ...lifeline, ...labOn(openDatabase()) });
