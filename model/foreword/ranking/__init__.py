"""From a context to ranked suggestions: evidence, candidates, scores, then written words."""
