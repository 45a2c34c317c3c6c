// Builds the essays as one self-contained HTML file.

const toDataUrl = (type, contents) => `data:${type};base64,${Buffer.from(contents).toString("base64")}`;

const getArticle = (html) => /<article.*<\/article>/s.exec(html)[0];
const getArticleId = (html) => /<article id="(.*?)"/.exec(html)[1];

/**
 * `files` are the site's, by path. The first of `essayPaths` supplies the page around the essays. Links to other
 * pages resolve against `siteUrl`. If that is empty they become text, or in the header are removed.
 */
export function renderOfflineArticle(files, essayPaths, siteUrl) {
  const inlineFonts = (css) => css.replace(/fonts\/[\w-]+\.woff2/g, (path) => toDataUrl("font/woff2", files[path]));
  const resolveLink = (_, path, fragment, text) => {
    if (essayPaths.includes(path)) return `<a href="${fragment || `#${getArticleId(files[path])}`}">${text}</a>`;
    return siteUrl ? `<a href="${siteUrl}${path}${fragment}">${text}</a>` : text;
  };
  return files[essayPaths[0]]
    .replace(/<article.*<\/article>/s, () => essayPaths.map((path) => getArticle(files[path])).join("\n"))
    .replace(/<link rel="(module)?preload"[^>]*>|<meta property="og:image"[^>]*>| site="\.\/"/g, "")
    .replace(/<p class="offline">.*?<\/p>/s, "")
    .replace(/<a href="([\w/]+\.html)(#[\w-]+|)"[^>]*>(.*?)<\/a>/g, resolveLink)
    .replace(/<header>.*?<\/header>/s, (header) => header.replace(/<li>\w+<\/li>/g, ""))
    .replace("icon.svg", toDataUrl("image/svg+xml", files["icon.svg"]))
    .replace(/<link rel="stylesheet" href="(.*?)" \/>/g, (_, path) => `<style>${inlineFonts(files[path])}</style>`)
    .replace(/<script type="module" src="(.*?)">/g, (_, path) => `<script type="module">${files[path]}`);
}
