function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Each label's own word family. Synonyms are left to the person who validates. */
const FAMILIES = {
  Anger: "anger angers angered angering angry angrier angriest angrily",
  Surprise: "surprise surprises surprised surprising surprisingly",
  Sadness: "sadness sad sadder saddest sadly sadden saddens saddened saddening",
  Fear: "fear fears feared fearing fearful fearfully fearfulness afraid",
  Happiness: "happiness happy happier happiest happily",
  Disgust: "disgust disgusts disgusted disgusting disgustedly disgustingly",
  Guilt: "guilt guilty guiltier guiltiest guiltily guiltiness",
  Frustration:
    "frustration frustrations frustrate frustrates frustrated frustrating frustratedly frustratingly",
  Anxiety: "anxiety anxieties anxious anxiously anxiousness",
  Embarrassment:
    "embarrassment embarrassments embarrass embarrasses embarrassed embarrassing embarrassedly embarrassingly",
  Relief: "relief relieve relieves relieved relieving relievedly",
  Neutral: "neutral neutrally neutrality",
  Positive: "positive positively positivity",
  Negative: "negative negatively negativity",
  Suppression: "suppression suppress suppresses suppressed suppressing suppressive",
  Amplification: "amplification amplify amplifies amplified amplifying",
  Substitution: "substitution substitute substitutes substituted substituting",
  Fabrication: "fabrication fabricate fabricates fabricated fabricating",
};

export const WORD_FAMILIES: ReadonlyMap<string, ReadonlySet<string>> = new Map(
  Object.entries(FAMILIES).map(([label, words]) => [label, wordSet(words)]),
);

/** None, Low, Medium, High and Mixed are everyday words ("a high school"), and tell something only near one of these. */
export const RATING_WORDS = wordSet(`
  intensity intense strength polarity valence tactic regulation emotion emotions emotional feeling feelings
`);

/** English and Chinese function words. In other languages every word counts. */
export const STOP_WORDS = wordSet(`
  a an the this that these those some any each every no not nor and or but so if then than as because while
  when where who whom whose which what why how there here very too also just only about after at before by down
  for from in into of off on onto out over to up with without i me my we us our you your he him his she her hers
  it its they them their theirs himself herself themselves am is are was were be been being do does did has have
  had will would can could may might must shall should it's that's he's she's they're i'm don't doesn't didn't
  的 地 得 了 着 过 是 在 有 和 与 或 也 都 就 还 又 很 不 没 没有 把 被 给 对 向 从 到 让 而 但 但是 因为 所以
  我 你 他 她 它 我们 你们 他们 她们 我的 你的 他的 她的 自己 这 那 这个 那个 一个 吗 呢 吧 啊
`);
