import { openDatabase } from "../database.ts";
import { serve } from "../watched.ts";
import { labOn } from "./lab.ts";

serve(labOn(openDatabase()));
