// Generates the HTML of embed code, iframes and standalone pages.

import type { AttributePairs } from "../element/attributes.js";
import type { Localizer } from "../i18n/localizer.js";

/** An HTML snippet or URL. `advice` is any deployment step that it requires. */
export interface Snippet {
  code: string;
  advice?: string;
}

const escapeHtml = (text: string): string => text.replace(/[&<>"\n]/g, (character) => `&#${character.charCodeAt(0)};`);

/** `text` may come from an author's messages, so it is escaped and cannot close the comment. */
export const formatComment = (text: string): string => `<!-- ${escapeHtml(text)} -->`;

export function formatElementHtml(name: string, attributes: AttributePairs, fallback: string): string {
  const attributeText = attributes.map(([attribute, text]) => ` ${attribute}="${escapeHtml(text)}"`).join("");
  return `<freewheel-${name}${attributeText}>${escapeHtml(fallback)}</freewheel-${name}>`;
}

/** Wraps `html` in a size container, against which its `cqi` lengths resolve. */
export const wrapInContainer = (html: string): string =>
  `<div style="container-type:inline-size;width:100%">${html}</div>`;

function isPublicUrl(url: string): boolean {
  const localHostPattern = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|.*\.(localhost|local))$/;
  return /^https?:\/\//.test(url) && !localHostPattern.test(new URL(url).hostname);
}

/** Resolves `url` to its directory, with a trailing slash and without an HTML file name. */
export function getDirectoryUrl(url: string, baseUrl: string): string {
  const { origin, pathname } = new URL(url, baseUrl);
  return origin + pathname.replace(/\/([^/]*\.html?)?$|$/, "/");
}

/** A script tag for the running script or else the site's, if either URL is public, and otherwise a relative one. */
export function formatScriptHtml(intl: Localizer, runningScriptUrl: string, siteUrl: string): Snippet {
  const isFreewheelScript = /\/freewheel(-inline)?\.js(\?|$)/.test(runningScriptUrl);
  const url = [isFreewheelScript ? runningScriptUrl : "", `${siteUrl}freewheel.js`].find(isPublicUrl);
  return {
    code: `<script type="module" src="${escapeHtml(url ?? "freewheel.js")}"></script>`,
    advice: url ? undefined : intl.formatMessage("share.uploadScript"),
  };
}

/** The `height` attribute is the fallback for hosts that strip `style`; the figure then fits that height. */
export function formatIframeHtml(
  intl: Localizer,
  link: string,
  title: string,
  height: number,
  responsiveHeight: string,
): Snippet {
  const sizeAttributes = `width="100%" height="${height}" style="display:block;height:${responsiveHeight}"`;
  const tag = `<iframe src="${escapeHtml(link)}" title="${escapeHtml(title)}" ${sizeAttributes} frameborder="0" allow="fullscreen; clipboard-write"></iframe>`;
  return {
    code: wrapInContainer(tag),
    advice: isPublicUrl(link) ? undefined : intl.formatMessage("share.uploadSite"),
  };
}

export function formatPageHtml(title: string, language: string, element: string, script: string): string {
  return `<!doctype html>
<html lang="${escapeHtml(language)}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escapeHtml(title)}</title>
<style>body { max-width: 960px; margin: 0 auto; padding: 16px; font-family: system-ui, sans-serif }</style>
<main>${element}</main>
<script>${script}</script>
</html>
`;
}
