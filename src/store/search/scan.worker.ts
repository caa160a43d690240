import { probeBlock } from "../checks/probe-block.ts";
import { serve } from "../watched.ts";
import { scan } from "./scan.ts";

serve({ scan, probe: probeBlock });
