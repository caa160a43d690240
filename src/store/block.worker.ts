import { blockWorkOn } from "./block-work.ts";
import { openDatabase } from "./database.ts";
import { serve } from "./watched.ts";

serve(blockWorkOn(openDatabase()));
