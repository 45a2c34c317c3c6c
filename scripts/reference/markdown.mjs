// Markdown formatting for the generated docs.

export const formatCode = (text) => (text === "" ? "" : `\`${text}\``);

const formatRow = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;

export const formatTable = (headers, rows) => [headers, headers.map(() => "---"), ...rows].map(formatRow).join("\n");

/** Falsy blocks are omitted. */
export const formatPage = (blocks) => `${blocks.filter(Boolean).join("\n\n")}\n`;
