"""`foreword serve`, noting in a file what each answer rested on, which LSP does not tell.

python bench/watched_server.py LOG
"""

import os
import sys
from pathlib import Path

NEURAL, NGRAMS, SILENT = b"N", b"G", b"-"


def main() -> None:
    # The command sets this too, but only after the imports below would have started numpy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from foreword import Predictor
    from foreword_server import cli

    context_at, marks = Predictor.context_at, []
    with Path(sys.argv[1]).open("ab", buffering=0) as log:

        def watched(predictor, *arguments):
            if context := context_at(predictor, *arguments):
                # The answer reuses these opinions, and any wait comes out of the same budget.
                opinions = predictor.sources.consult(context)
                marks.append(
                    NEURAL if predictor.long_context.name in opinions.by_source else NGRAMS
                )
            return context

        def logged(answer):
            def logging(*arguments, **options):
                marks.clear()
                result = answer(*arguments, **options)
                log.write(marks[0] if marks else SILENT)
                return result

            return logging

        Predictor.context_at = watched
        Predictor.complete, Predictor.ghost = logged(Predictor.complete), logged(Predictor.ghost)
        cli.main(["serve"])


if __name__ == "__main__":
    main()
