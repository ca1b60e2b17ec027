from tests.listen.mouth import mouth
from tests.sitting.conftest import folder, settings
from tests.viewer.driving import browser

__all__ = ["browser", "folder", "mouth", "settings"]
