// The oldest browsers that the page supports. OBS 30 draws overlays with Chromium 103.
export const OLDEST_BROWSERS = ["chrome103", "firefox115", "safari16"];

// esbuild rewrites newer syntax, and tsc refuses newer built-ins. These are what neither of them sees.
const TOO_NEW = {
  ".css": [
    /:(has|user-valid|user-invalid|popover-open|modal|dir|state|open)\b|:nth-[a-z-]+\([^)]* of /,
    /\b(color-mix|light-dark|color|oklch|oklab|lch|lab|round|mod|sin|cos|pow|abs|linear|anchor)\(|\(from /,
    /\d(cq(w|h|i|b|min|max)|[dsl]v(w|h|i|b|min|max)|r?lh)\b/,
    /[{;](translate|rotate|scale|field-sizing|position-anchor|anchor-name):|\bsubgrid\b/,
    /@(scope|starting-style|property)\b/,
  ],
  ".js": [
    /\b(AbortSignal\.any|URL\.(canParse|parse)|Response\.json|Intl\.(DurationFormat|Segmenter))\(/,
    /\.(checkVisibility|showPopover|togglePopover|startViewTransition|requestIdleCallback)\(/,
  ],
};

// An older browser skips such a block whole, so it may hold anything.
const OPTIONAL_BLOCK = /@(supports|container)[^{]*\{([^{}]*\{[^{}]*\})*\}/g;

/** Throws if a minified file needs something that one of the oldest browsers lacks. */
export function checkBrowserSupport({ path, text }) {
  const needed = text.replace(OPTIONAL_BLOCK, "");
  for (const pattern of TOO_NEW[path.slice(path.lastIndexOf("."))] ?? []) {
    const found = pattern.exec(needed);
    if (!found) continue;
    const near = needed.slice(Math.max(0, found.index - 60), found.index + 40);
    throw new Error(
      `"${found[0]}" is too new for ${OLDEST_BROWSERS.join(", ")}. Do without it, or put a style in @supports. Near: ${near}`,
    );
  }
}
