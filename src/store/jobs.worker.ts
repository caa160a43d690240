import { expose } from "comlink";
import { workerPool } from "./block-pool.ts";
import { openDatabase } from "./database.ts";
import { jobsOn } from "./jobs.ts";
import { lifeline } from "./watched.ts";

const db = openDatabase();

expose({ ...lifeline, ...jobsOn(db, workerPool(db)) });
