"""The cases that both bundles share."""

import pytest

from editors.accepting_cases import AutoSpaceCases, TabAfterTabCases
from editors.quiet_cases import QuietCases
from editors.typing_cases import TypingCases

pytestmark = pytest.mark.editors


@pytest.fixture
def editor(neovim):
    return neovim


class TestTypingInNeovim(TypingCases):
    pass


class TestQuietInNeovim(QuietCases):
    pass


class TestAcceptingInNeovim(TabAfterTabCases, AutoSpaceCases):
    pass
