from tests.listen.mouth import mouth
from tests.sitting.conftest import folder, settings

__all__ = ["folder", "mouth", "settings"]
