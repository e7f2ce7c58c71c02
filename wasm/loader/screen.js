// The loading screen: the lesson's question, a progress bar and, at worst, what went wrong.
import { lessons, words } from "build:facts";

const screen = /** @type {HTMLElement} */ (document.getElementById("loading"));
/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (screen.querySelector(selector));

/**
 * The twin of text.Match, for the time before Go has arrived.
 * @param {string} tag
 */
function match(tag) {
  if (/^zh-(hant|tw|hk|mo)\b/i.test(tag)) return "zh-Hant";
  if (/^zh\b/i.test(tag)) return "zh-Hans";
  return /^en\b/i.test(tag) ? "en" : undefined;
}

/** @param {Record<string, string>} text */
const say = (text) => text?.[document.documentElement.lang];

/** @param {URLSearchParams} query */
export function showLoading(query) {
  const root = document.documentElement;
  root.lang = [query.get("lang") ?? "", ...navigator.languages].map(match).find(Boolean) ?? "en";
  root.classList.toggle("embed", query.get("embed") === "1");
  const lesson = lessons.find(({ id }) => id === (query.get("lesson") ?? lessons[0].id));
  if (lesson) {
    part("h1").textContent = say(lesson.title);
    part(".question").textContent = say(lesson.question);
  }
  part("#loading-status").textContent = say(words.loading);
}

/** @param {number} fraction */
export function showProgress(fraction) {
  part("progress").setAttribute("value", String(fraction));
}

export function hideLoading() {
  screen.remove();
}

/**
 * Says that the lab has stopped, and offers a reload where that can help.
 * @param {string} key A catalogue entry under "loader.", or else the sentence itself.
 * @param {boolean} canRetry
 */
export function showFailure(key, canRetry) {
  const status = part("#loading-status");
  status.role = "alert";
  status.textContent = key in words ? say(words[key]) : key;
  const retry = part("button");
  retry.textContent = say(words.retry);
  retry.hidden = !canRetry;
  retry.onclick = () => location.reload();
  screen.classList.add("failed");
  if (screen.isConnected) return;
  screen.classList.add("notice");
  document.body.prepend(screen);
}
