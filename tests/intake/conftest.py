from tests.sitting.conftest import folder, quick_rounds, settings  # noqa: F401
