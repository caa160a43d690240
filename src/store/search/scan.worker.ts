import { serve } from "../watched.ts";
import { scan } from "./scan.ts";

serve({ scan });
