"""What a model holds, as plain data for the command line and the playground."""

from foreword.inspection.report import DEFAULT_TOP, Inspection, inspect_model

__all__ = ["DEFAULT_TOP", "Inspection", "inspect_model"]
