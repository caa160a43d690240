import { workerPool } from "./block-pool.ts";
import { openDatabase } from "./database.ts";
import { jobsOn } from "./jobs.ts";
import { serve } from "./watched.ts";

const db = openDatabase();

serve(jobsOn(db, workerPool(db)));
