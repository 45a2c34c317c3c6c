// Formats what the A/B test's parser reports.

import type { ColumnRole, PasteError, RowError, TableNote, TableQuestion, TableReference } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";

/** The plural noun for what `role` counts. */
const formatNoun = ({ formatMessage }: Localizer, role: ColumnRole): string =>
  formatMessage("bandit.role.noun", { role });

const formatNouns = (intl: Localizer): Record<"views" | "clicks" | "nonClicks", string> => ({
  views: formatNoun(intl, "views"),
  clicks: formatNoun(intl, "clicks"),
  nonClicks: formatNoun(intl, "nonClicks"),
});

const formatRow = ({ formatMessage }: Localizer, { number, name }: TableReference): string =>
  name
    ? formatMessage("bandit.reference.namedRow", { number, name })
    : formatMessage("bandit.reference.row", { number });

function formatColumns({ formatMessage }: Localizer, columns: TableReference[]): string {
  const [first, second = "", third = "", fourth = ""] = columns.map(({ number, name }) =>
    name ? formatMessage("bandit.reference.name", { name }) : formatMessage("bandit.reference.column", { number }),
  );
  return formatMessage("bandit.reference.alternatives", { count: columns.length, first, second, third, fourth });
}

export function describeRowError(intl: Localizer, error: RowError): string {
  const { formatMessage } = intl;
  const nouns = formatNouns(intl);
  switch (error.kind) {
    case "invalidCount":
      return formatMessage(`bandit.countError.${error.fault}`, {
        text: error.text,
        noun: formatNoun(intl, error.role),
      });
    case "incomplete":
      return formatMessage("bandit.rowError.incomplete", { noun: formatNoun(intl, error.role) });
    case "exceedsViews": {
      const { role, count, views: viewCount } = error;
      return formatMessage("bandit.rowError.exceedsViews", {
        ...nouns,
        noun: formatNoun(intl, role),
        count,
        viewCount,
      });
    }
    case "wrongTotal": {
      const counts = { clickCount: error.clicks, nonClickCount: error.nonClicks, viewCount: error.views };
      return formatMessage("bandit.rowError.wrongTotal", { ...nouns, ...counts });
    }
    default:
      return formatMessage(`bandit.rowError.${error.kind}`, nouns);
  }
}

export function describeNote(intl: Localizer, note: TableNote): string {
  if (note.kind === "excludedRows")
    return intl.formatMessage("bandit.note.excludedRows", { ...note, row: formatRow(intl, note.row) });
  if (note.kind === "skippedLines") return intl.formatMessage("bandit.note.skippedLines", note);
  return intl.formatMessage(`bandit.note.${note.kind}`);
}

export function describeQuestion(intl: Localizer, question: TableQuestion): string {
  const { formatMessage } = intl;
  switch (question.kind) {
    case "nameColumn":
      return formatMessage("bandit.question.nameColumn", { columns: formatColumns(intl, question.columns) });
    case "countColumn": {
      const values = { ...formatNouns(intl), role: question.role };
      return question.columns.length
        ? formatMessage("bandit.question.countColumn", { ...values, columns: formatColumns(intl, question.columns) })
        : formatMessage("bandit.question.noCountColumn", values);
    }
    case "ambiguousRow":
      return formatMessage("bandit.question.ambiguousRow", { ...question, row: formatRow(intl, question.row) });
    case "tooManyArms":
      return formatMessage("bandit.question.tooManyArms", question);
    default:
      return formatMessage("bandit.question.invalidRow", {
        row: formatRow(intl, question.row),
        hasOtherRows: question.kind === "invalidTotal" && question.hasOtherRows,
        reason: describeRowError(intl, question.error),
      });
  }
}

export function describePasteError({ formatMessage }: Localizer, error: PasteError): string {
  switch (error.kind) {
    case "tooLarge":
      return formatMessage("bandit.pasteError.tooLarge", error);
    case "tooManyArms":
      return formatMessage("bandit.pasteError.tooManyArms", error);
    case "unclosedQuote":
    case "emptyCell":
      return formatMessage(`bandit.pasteError.${error.kind}`, error);
    default:
      return formatMessage("bandit.pasteError.noCounts");
  }
}
