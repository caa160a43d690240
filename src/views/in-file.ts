import { createContext } from "react";

/** True in an HTML file, which is rendered once: nothing there can be measured, drawn later or asked for by a click. */
export const InFile = createContext(false);
