// Why a phrase scored as it did.

import { counted, make, meter, number } from "./common.js";

const SHOWN_FEATURES = 7;
const LABELS = {
  count: "How often it occurs",
  title_share: "Its words in the title",
  first_position: "Where it first occurs",
  spread: "Its spread through the text",
  whole_share: "Standing as a whole noun phrase",
  chosen_for_exposure: "How often authors choose it where prominent",
  keyword_papers: "Papers with it as a keyword",
  papers: "How common it is in abstracts",
  body_papers: "How common it is in full texts",
  word_rate: "How often authors choose its words",
  in_glossary: "Whether the glossary has it",
  first_word_count: "How often its first word occurs",
  several_words: "One word or several",
  in_title: "Whether it is in the title",
  chosen_rate: "How often authors choose it",
  chosen_papers: "Papers that use and choose it",
  title_rate: "Being in other papers’ titles",
  last_word_rate: "How often its last word is chosen",
  last_word_count: "How often its last word occurs",
  first_word_papers: "How common its first word is",
  last_word_papers: "How common its last word is",
  sum_of_weights: "Its words’ weights (S)",
  vocabulary_term: "Whether it is a vocabulary term",
  preferred_term: "Whether it is a preferred name",
  words: "Its number of words",
  characters: "Its length",
  long_form: "Having an abbreviation",
  short_form: "Being an abbreviation",
  own_count: "Uses of this form",
  lead_count: "Uses near the start",
  first_share: "How early it first occurs",
  whole_at_first: "Standing whole at first",
  opens_phrase: "Opening its noun phrase",
  closes_phrase: "Closing its noun phrase",
  capitalised_at_last: "Its capitals",
  screen_gap: "Its distance from the best",
  longer_gap: "Longer rivals",
  shorter_gap: "Shorter rivals",
  partner_gap: "Its other form’s strength",
  share_in_longer: "Uses inside a longer phrase",
  share_of_shorter: "Its share of a shorter phrase",
  overlapping_rivals: "Rivals that share its words",
  document_length: "The length of the text",
  has_title: "Whether the text has a title",
  title_length: "The length of the title",
  branch: "Its MeSH branch",
  first_kind: "The kind of its first word",
  last_kind: "The kind of its last word",
  before_first: "The word before its first use",
  after_first: "The word after its first use",
  before_last: "The word before its last use",
  after_last: "The word after its last use",
};

const figure = (value) => String(Number(value.toPrecision(3)));

function featureList(features) {
  const largest = Math.abs(features[0][2]) || 1;
  const rows = features.slice(0, SHOWN_FEATURES).map(([name, value, effect]) =>
    make("li", { title: `${name} = ${typeof value === "number" ? figure(value) : value}` },
      make("span.line", {}, LABELS[name] ?? name[0].toUpperCase() + name.slice(1).replaceAll("_", " ")),
      make(`span.effect.${effect > 0 ? "added" : "refused"}`, {}, meter(Math.abs(effect) / largest)),
      make("span.number", {}, `${effect > 0 ? "+" : "−"}${Math.abs(effect).toFixed(2)}`)));
  return make("div", {}, make("small", {}, "What raised and lowered it"), make("ol", {}, ...rows));
}

function weightList({ count, sum, parts }) {
  const rows = parts.map(([key, weight, known]) =>
    make("li", {},
      make("span.line", {}, key, !known && make("small", {}, " unknown")),
      make("span.number", {}, figure(weight))));
  const heading = `Frequency F = ${count}, weight S = ${figure(sum)}`;
  return make("div", {}, make("small", {}, heading), make("ol", {}, ...rows));
}

export function reasons(phrase, why) {
  if (!why) {
    const reason = phrase.status === "refused"
      ? "Refused: it is not returned or learned in any document."
      : "The extractor does not offer this phrase here, so it has no score.";
    return [make("h2", {}, phrase.text), make("p.muted", {}, reason)];
  }
  const place = `rank ${number(why.rank)} of ${counted(why.candidates, "candidate")}`;
  const lowered = why.duplicate ? " · lowered as a near-duplicate" : "";
  return [
    make("h2", {}, phrase.text, make("small", {}, `score ${why.score.toFixed(2)} · ${place}${lowered}`)),
    make("div.reasons", {}, why.features.length > 0 && featureList(why.features), weightList(why)),
  ];
}
