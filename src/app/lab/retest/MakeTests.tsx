import { ListChecks } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import type { Listing } from "../../../store/workspace.ts";

const MakeDialog = lazy(async () => ({ default: (await import("./MakeDialog.tsx")).MakeDialog }));

/** For the failures of a listing. Where it filters by kinds or checks, their findings are what is tested. */
export function MakeTests({ listing, name }: { listing: Listing; name?: string }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        className="button"
        title="Save these failures as tests, to try a fix on"
        onClick={() => setOpen(true)}
      >
        <ListChecks size={14} /> Make tests…
      </button>
      <Suspense>{open && <MakeDialog listing={listing} name={name} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
