/** Speech that keeps up: a call is hurried to fit its beat, or left out, and never queued. */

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

export function hush() {
  if (synthesis?.speaking || synthesis?.pending) synthesis.cancel();
}

/**
 * @param {string} text
 * @param {number} [seconds] until there will be something else to say
 */
export function speak(text, seconds = Infinity) {
  hush();
  const voice = bestVoice();
  const rate = text.length / LETTERS_A_SECOND / seconds;
  if (!voice || rate > FASTEST * OVERRUN) return;
  const utterance = new SpeechSynthesisUtterance(text);
  Object.assign(utterance, { voice, lang: voice.lang, rate: Math.min(Math.max(rate, 1), FASTEST) });
  synthesis?.speak(utterance);
}
