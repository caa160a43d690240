import { setChecks } from "../../analysis/kinds/registry.ts";
import { applyChecks, type CheckSource, type Outcome, sourceOf } from "../../query/checks/apply.ts";
import { kindsNamedBy, notesOn } from "../../query/checks/fields.ts";
import { withChecks } from "../../query/checks/findings.ts";
import { inTrialOrder, TRIAL_SIZE } from "../../query/checks/trial.ts";
import { countOf } from "../../query/grouping.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { count, counted } from "../../stats/wording.ts";
import type { Answer, Check } from "../../transcript/check.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import type { Digests } from "../digests.ts";
import { answererOf, type ReadingOptions } from "../options.ts";
import { warn } from "../terminal.ts";

/** The rows of a command, with the checks of `--checks` laid over them. */
export class CheckedRows {
  readonly checks: Check[];
  readonly source: CheckSource;
  outcomes: Outcome[];
  private readonly answers = new Map<string, Answer[]>();

  constructor(
    private readonly rows: TableRow[],
    private readonly readings: Digests[],
    private readonly options: ReadingOptions,
  ) {
    this.checks = options.checks ?? [];
    setChecks(this.checks);
    const hits = readings.flatMap((one) => one.hits);
    this.source = { ...sourceOf(rows, this.checks, hits), answersOf: ({ key }) => this.answers.get(key) };
    this.outcomes = applyChecks(this.checks, this.source);
    for (const check of this.checks)
      for (const note of notesOn(check, this.source.vocabulary)) warn(`warning: check "${check.id}": ${note}`);
  }

  /** Puts the questions to the model, if one is named, about the rows that the command's queries choose. */
  async ask(choose: () => TableRow[]): Promise<void> {
    const { checks, options, rows, source } = this;
    const questions = checks.filter(({ question }) => question);
    if (questions.length === 0) return;
    // A query that names a question cannot choose until that is answered.
    const words: string[] = [options.where, options.baselineWhere, options.candidateWhere].join(" ").split(/\W+/);
    for (const check of checks.toReversed()) if (words.includes(check.id)) words.push(...kindsNamedBy(check));
    const among = new Set(questions.some(({ id }) => words.includes(id)) ? rows : choose());
    const apply = (): void => {
      this.outcomes = applyChecks(checks, { ...source, among });
    };
    apply();
    const model = answererOf(options);
    if (model !== undefined) {
      const { askQuestions } = await import("./questions.ts");
      await askQuestions(this.toAsk(), model, options, ({ key }, answer) => {
        this.answers.set(key, [...(this.answers.get(key) ?? []), answer]);
      });
      apply();
    }
    for (const { id, unasked, passing, applies } of this.outcomes) {
      const unsure = countOf(passing, (at) => !applies[at]) - unasked.length;
      if (unsure > 0)
        warn(
          `warning: check "${id}" leaves out ${counted(unsure, "answer")} that the transcript does not bear out; the checks command shows why`,
        );
      if (unasked.length === 0) continue;
      const remedy = model === undefined ? ": name a model with --ask" : "";
      const extent = `${count(unasked.length)} of its ${counted(passing.length, "conversation")}`;
      warn(`warning: check "${id}" has not been asked of ${extent}, which are left out of its figures${remedy}`);
    }
  }

  private toAsk(): { question: string; ref: Conversation }[] {
    const held = new Map(this.readings.flatMap(({ askable }) => askable.map((one) => [one.key, one])));
    return this.checks.flatMap(({ id, question = "" }, at) => {
      const passing = (this.outcomes[at]?.passing ?? []).flatMap((position) => this.rows[position] ?? []);
      const chosen = this.options.try ? inTrialOrder(passing, id).slice(0, TRIAL_SIZE) : passing;
      const keys = new Set(chosen.map(({ key }) => key));
      return [...keys].flatMap((key) => held.get(key) ?? []).map((ref) => ({ question, ref }));
    });
  }

  withFindings(conversation: Conversation, row: TableRow): Conversation {
    return withChecks(conversation, row, this.checks, this.answers.get(row.key));
  }
}
