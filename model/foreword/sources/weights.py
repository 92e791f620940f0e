"""The constants that mix the sources into a first estimate.

The first estimate only has to put the right word on the shortlist, since the reranker then weighs
each source anew. All were set by hand, not fitted. Halving or doubling any one of the cache model's
changed how often the next word was shortlisted (55% of 5,000 words) by under half a point. The
others have not been varied. A change here needs a new fit: see docs/data.md.
"""

CASE_SLIP = 0.02
"""The chance that a word's first letter is typed in a case that the word never has."""
OTHER_SPELLING = 1e-3
"""What a British spelling keeps of its score in an American text, and the other way round."""
LISTED_WORD = 1e-4
"""Added to a word list's entries. It is about an everyday word's probability."""
FULL_STOP = 0.8
"""The share of sentence ends that are full stops. The n-grams do not tell them apart."""

# Each interpolation weight of the cache model has a smoothing constant: the number of uses at which
# it reaches half its size, so that a few uses cannot claim it all.
NEAR_WORDS, NEAR_WORDS_SMOOTHING = 0.3, 60
"""Recent words, by recency."""
NEAR_PHRASES, NEAR_PHRASES_SMOOTHING = (0.35, 0.7, 1.5), 3
"""What followed the last one, two and three words nearby. A longer match is surer."""
FAR_WORDS, FAR_WORDS_SMOOTHING = 0.25, 4000
"""The words of all other text."""
FAR_PHRASES, FAR_PHRASES_SMOOTHING = (0.15, 0.3), 8
"""What followed the last one and two words there. It is about half as telling as nearby text."""
FIT_EXPONENT, MOST_FIT = 0.8, 1000
"""A recent word is rescaled by how much likelier the n-grams find it here than anywhere."""
LEAST_UNKNOWN_FIT, MOST_UNKNOWN_FIT = 0.02, 5
"""The same for a new word, whose fit is that of any unknown word and so is trusted less."""

NEURAL = 0.8
"""The neural model's interpolation weight. The rest keeps words alive that it cannot spell."""
