/** What the content is for: a search index, a model's answer, or a model's training. */
export const PURPOSES = ['search', 'ai-input', 'ai-train'] as const;
export type Purpose = (typeof PURPOSES)[number];
