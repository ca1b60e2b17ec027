from tests.listen.mouth import mouth
from tests.sitting.conftest import folder, quick_rounds, settings
from tests.viewer.driving import browser

__all__ = ["browser", "folder", "mouth", "quick_rounds", "settings"]
