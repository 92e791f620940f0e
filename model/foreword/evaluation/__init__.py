"""How good a model is, measured by retyping texts that it was not built from.

    from foreword.evaluation import Text, evaluate, format_table

    texts = [Text("Thank you for your help."), Text("# Notes", Markup.MARKDOWN)]
    figures = evaluate(Predictor([model], learn=False), texts, every=1)
    print(format_table({"mine": figures}))

`read_texts(paths)` gives the texts in files and folders. `retype_with_list` and
`retype_with_ghost` run the same simulation on any other `Engine`.
"""

from foreword.evaluation.figures import Figures, format_table, mean_of
from foreword.evaluation.models import PredictorEngine, evaluate
from foreword.evaluation.texts import Text, prose_words, read_groups, read_texts
from foreword.evaluation.typist import Engine, GhostEngine, retype_with_ghost, retype_with_list

__all__ = [
    "Engine",
    "Figures",
    "GhostEngine",
    "PredictorEngine",
    "Text",
    "evaluate",
    "format_table",
    "mean_of",
    "prose_words",
    "read_groups",
    "read_texts",
    "retype_with_ghost",
    "retype_with_list",
]
