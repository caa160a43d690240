import { expose } from "comlink";
import { lifeline } from "../watched.ts";
import { scan } from "./scan.ts";

expose({ ...lifeline, scan });
