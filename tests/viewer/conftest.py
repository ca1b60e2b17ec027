from tests.sitting.conftest import folder, settings

__all__ = ["folder", "settings"]
