import type { ReactNode } from "react";
import { Route, Routes } from "react-router";
import { EditCheck, NewCheck } from "./Editor.tsx";
import { List } from "./List.tsx";
import { Similar } from "./Similar.tsx";

export function Checks(): ReactNode {
  return (
    <Routes>
      <Route path="new" element={<NewCheck />} />
      <Route path="edit/:id" element={<EditCheck />} />
      <Route path="similar" element={<Similar />} />
      <Route path="*" element={<List />} />
    </Routes>
  );
}
