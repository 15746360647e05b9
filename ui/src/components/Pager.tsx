import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect } from "react";

import { useRemembered } from "../routes";
import { number } from "../text/format";
import { IconButton } from "./Button";

export const PAGE_SIZE = 20;

interface Props {
  offset: number;
  total: number;
  onChange: (offset: number) => void;
}

/** The page is kept in the address under `name`, so that Back returns to it. */
export function useOffset(name = "page") {
  const [page, setPage] = useRemembered(name, "1");
  const offset = /^[1-9]\d{0,5}$/.test(page) ? (Number(page) - 1) * PAGE_SIZE : 0;
  return [offset, (to: number) => setPage(String(to / PAGE_SIZE + 1))] as const;
}

export function Pager({ offset, total, onChange }: Props) {
  useEffect(() => {
    // A live list can shrink until this page is past its end.
    if (offset > 0 && offset >= total)
      onChange(Math.max(0, Math.ceil(total / PAGE_SIZE) - 1) * PAGE_SIZE);
  }, [offset, total, onChange]);

  if (total <= PAGE_SIZE) return null;
  const end = Math.min(offset + PAGE_SIZE, total);
  return (
    <div className="spread">
      <IconButton
        icon={ChevronLeft}
        label="Previous page"
        disabled={offset === 0}
        onClick={() => onChange(offset - PAGE_SIZE)}
      />
      <span className="meta">
        {number(offset + 1)}–{number(end)} of {number(total)}
      </span>
      <IconButton
        icon={ChevronRight}
        label="Next page"
        disabled={end >= total}
        onClick={() => onChange(end)}
      />
    </div>
  );
}
