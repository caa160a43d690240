import { TableReplica } from "./replica.ts";
import { serve } from "./watched.ts";

serve(new TableReplica());
