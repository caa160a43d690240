import { quoted } from "./print.ts";
import type { Place } from "./terms.ts";

export interface Fix {
  label: string;
  /** The whole query as it would then be. */
  query: string;
}

export interface QueryProblem extends Place {
  message: string;
  fixes: Fix[];
}

/** What is wrong with a query, and the notes on how a doubtful term was taken. */
export class Remarks {
  readonly problems: QueryProblem[] = [];
  readonly notes: string[] = [];

  constructor(readonly text: string) {}

  refuse({ start, end }: Place, message: string, ...fixes: Fix[]): void {
    this.problems.push({ start, end, message, fixes });
  }

  fix({ start, end }: Place, written: string, label = `Use ${written}`): Fix {
    return { label, query: this.text.slice(0, start) + written + this.text.slice(end) };
  }

  asText(place: Place): Fix {
    const written = quoted(this.text.slice(place.start, place.end));
    return this.fix(place, written, `Search for the text ${written}`);
  }

  closedBy(mark: string): Fix {
    return { label: "Close it at the end", query: this.text.trimEnd() + mark };
  }
}

/** Its message has the cause, its place and the first fix, in one line. */
export class QueryError extends Error {
  constructor(
    text: string,
    readonly problem: QueryProblem,
  ) {
    const {
      message,
      start,
      end,
      fixes: [fix],
    } = problem;
    super(`${message} See “${text.slice(start, end)}” at character ${start + 1}.${fix ? ` Try: ${fix.query}` : ""}`);
  }
}
