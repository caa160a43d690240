import { openDatabase } from "./database.ts";
import { judgeOn } from "./judge.ts";
import { serve } from "./watched.ts";

serve(judgeOn(openDatabase()));
