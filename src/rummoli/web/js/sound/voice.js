/** Speech that keeps up: a call is hurried or shortened to fit its beat, or left out, and never queued. */

const LETTERS_A_SECOND = 15;
const FASTEST = 1.6;
// The end of a call is mostly silence, so it can be cut a little short.
const OVERRUN = 1.25;
const VOICES_LOAD_MS = 1500;

/** @type {SpeechSynthesis | undefined} */
const synthesis = window.speechSynthesis;

/** One for the page's language: on this device if possible, and then from its country. */
function bestVoice() {
  const wanted = document.documentElement.lang.toLowerCase();
  /** @param {SpeechSynthesisVoice} voice */
  const tag = (voice) => voice.lang.toLowerCase().replace("_", "-");
  /** @param {SpeechSynthesisVoice} voice */
  const merit = (voice) => 4 * +voice.localService + 2 * +(tag(voice) === wanted) + +voice.default;
  const voices = synthesis?.getVoices() ?? [];
  const able = voices.filter((voice) => tag(voice).split("-")[0] === wanted.split("-")[0]);
  return able.sort((a, b) => merit(b) - merit(a))[0];
}

/** Some browsers list their voices only a moment after they are first asked. */
export async function hasVoice() {
  if (synthesis && !bestVoice()) {
    await new Promise((loaded) => {
      synthesis.addEventListener("voiceschanged", loaded, { once: true });
      setTimeout(loaded, VOICES_LOAD_MS);
    });
  }
  return !!bestVoice();
}

/**
 * An iPhone lets a page speak only once it has done so during a tap.
 * @param {string} word unheard; an empty one would jam Linux's voices
 */
export function clearThroat(word) {
  const voice = bestVoice();
  if (!voice || synthesis?.speaking) return;
  synthesis?.speak(Object.assign(new SpeechSynthesisUtterance(word), { voice, volume: 0 }));
}

export function hush() {
  if (synthesis?.speaking || synthesis?.pending) synthesis.cancel();
}

/**
 * @param {string[]} ways to say it, the fullest first
 * @param {number} [seconds] until there will be something else to say
 */
export function speak(ways, seconds = Infinity) {
  hush();
  const voice = bestVoice();
  /** @param {string} text */
  const hurry = (text) => Math.max(1, text.length / LETTERS_A_SECOND / seconds);
  const text = ways.find((way) => hurry(way) <= FASTEST * OVERRUN);
  if (!voice || text === undefined) return;
  const rate = Math.min(hurry(text), FASTEST);
  const utterance = new SpeechSynthesisUtterance(text);
  synthesis?.speak(Object.assign(utterance, { voice, lang: voice.lang, rate }));
}
